// An adapter that speaks the protocol of `vsem check`. Call your own code in cosine().
// For ops with nested arguments, read the requests with a JSON library.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST = 1 << 24 };  // bytes in a request; those of a usual check are under 1 MiB

static double cosine(const double *v, const double *w, int n) {
  double vw = 0, vv = 0, ww = 0;
  for (int i = 0; i < n; i++) vw += v[i] * w[i], vv += v[i] * v[i], ww += w[i] * w[i];
  return vw / sqrt(vv * ww);
}

// strtod and printf need a decimal point, so leave LC_NUMERIC as "C".
static int numbers(char *request, const char *key, double *out) {
  int n = 0;
  for (char *p = strchr(strstr(request, key), '['); *p != ']';) out[n++] = strtod(p + 1, &p);
  return n;
}

int main(void) {
  static char line[LONGEST];
  static double v[LONGEST / 2], w[LONGEST / 2];
  while (fgets(line, sizeof line, stdin) && strchr(line, '\n')) {
    int id = atoi(strchr(strstr(line, "\"id\""), ':') + 1);
    if (strstr(line, "\"hello\"")) {
      printf("{\"id\": %d, \"result\": {\"name\": \"my cosine\", \"ops\": {\"cosine\": {}}}}\n", id);
    } else {
      numbers(line, "\"v\"", v);
      double result = cosine(v, w, numbers(line, "\"w\"", w));
      printf("{\"id\": %d, \"result\": ", id);
      printf(isfinite(result) ? "%.17g}\n" : "null}\n", result);
    }
    fflush(stdout);
  }
}
