// An adapter that speaks the protocol of `vsem check`. Call your own code in cosine().
// For ops with nested arguments, read the requests with a JSON library.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double cosine(const double *v, const double *w, int n) {
  double vw = 0, vv = 0, ww = 0;
  for (int i = 0; i < n; i++) vw += v[i] * w[i], vv += v[i] * v[i], ww += w[i] * w[i];
  return vw / sqrt(vv * ww);
}

static int numbers(char *request, const char *key, double *out) {
  int n = 0;
  for (char *p = strchr(strstr(request, key), '['); *p != ']';) out[n++] = strtod(p + 1, &p);
  return n;
}

int main(void) {
  static char line[1 << 20];
  static double v[1 << 19], w[1 << 19];
  while (fgets(line, sizeof line, stdin)) {
    printf("{\"id\": %d, \"result\": ", atoi(strchr(strstr(line, "\"id\""), ':') + 1));
    if (strstr(line, "\"hello\"")) {
      puts("{\"name\": \"my cosine\", \"ops\": {\"cosine\": {}}}}");
    } else {
      numbers(line, "\"v\"", v);
      double result = cosine(v, w, numbers(line, "\"w\"", w));
      printf(isfinite(result) ? "%.17g}\n" : "null}\n", result);
    }
    fflush(stdout);
  }
}
