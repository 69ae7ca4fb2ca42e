// An adapter that speaks the protocol of `vsem check`. Call your own code in cosine().
// For ops with nested arguments, read the requests with a JSON library.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

// The class is not public, so that the file may have any name.
class VsemAdapter {
    static double cosine(double[] v, double[] w) {
        return dot(v, w) / Math.sqrt(dot(v, v) * dot(w, w));
    }

    static double dot(double[] v, double[] w) {
        double sum = 0;
        for (int i = 0; i < v.length; i++) sum += v[i] * w[i];
        return sum;
    }

    /** What lies between two marks, after a key. */
    static String field(String request, String key, char opening, char closing) {
        int start = request.indexOf(opening, request.indexOf('"' + key + '"')) + 1;
        return request.substring(start, request.indexOf(closing, start));
    }

    static double[] numbers(String request, String key) {
        String[] items = field(request, key, '[', ']').split(",");
        return Arrays.stream(items).mapToDouble(Double::parseDouble).toArray();
    }

    static String answer(String request) {
        if (request.contains("\"hello\"")) {
            return "{\"name\": \"my cosine\", \"ops\": {\"cosine\": {}}}";
        }
        // Unlike String.format, this ignores the locale. NaN and Infinity may be bare words.
        return Double.toString(cosine(numbers(request, "v"), numbers(request, "w")));
    }

    public static void main(String[] args) throws IOException {
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String request; (request = requests.readLine()) != null; ) {
            String id = field(request, "id", ':', ',').trim();
            System.out.println("{\"id\": " + id + ", \"result\": " + answer(request) + "}");
            System.out.flush();
        }
    }
}
