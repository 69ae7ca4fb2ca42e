// Lucene: `Lucene.java KIND`, where KIND is bm25, classic, floats or bytes.
import com.google.gson.*;
import java.io.*;
import java.util.*;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.search.*;
import org.apache.lucene.search.similarities.*;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.VectorUtil;
import org.apache.lucene.util.Version;

public class Lucene {
  static final Gson JSON = new GsonBuilder().serializeSpecialFloatingPointValues().create();
  static final String FIELD = "field";

  record Args(String[][] documents, float[] v, float[] w) {}

  record Request(int id, String op, Args args) {}

  /** A term's weight in a document is its score as a query. */
  static Object weights(String[][] documents, Similarity similarity) throws IOException {
    var directory = new ByteBuffersDirectory();
    // This merge policy keeps the documents in their order.
    var config = new IndexWriterConfig(new StandardAnalyzer()).setMergePolicy(new LogDocMergePolicy());
    var rows = new ArrayList<Map<String, Float>>();
    var terms = new HashSet<String>();
    try (var writer = new IndexWriter(directory, config.setSimilarity(similarity))) {
      for (var tokens : documents) {
        writer.addDocument(List.of(new TextField(FIELD, String.join(" ", tokens), Field.Store.NO)));
        terms.addAll(List.of(tokens));
        rows.add(new HashMap<>());
      }
    }
    var searcher = new IndexSearcher(DirectoryReader.open(directory));
    searcher.setSimilarity(similarity);
    for (var term : terms)
      for (var hit : searcher.search(new TermQuery(new Term(FIELD, term)), rows.size()).scoreDocs)
        rows.get(hit.doc).put(term, hit.score);
    return rows;
  }

  static byte[] bytes(float[] vector) {
    var narrow = new byte[vector.length];
    for (int i = 0; i < vector.length; i++) narrow[i] = (byte) vector[i];
    return narrow;
  }

  static Object hello(String kind) {
    var op = kind.equals("bm25") || kind.equals("classic") ? "tfidf" : "cosine";
    var conventions = new HashMap<>(Map.of("precision", "float32"));
    if (kind.equals("bytes")) conventions.put("inputs", "int8");
    return Map.of("name", "Lucene " + Version.LATEST, "ops", Map.of(op, conventions));
  }

  static Object answer(String kind, Args args) throws IOException {
    return switch (kind) {
      case "bm25" -> weights(args.documents, new BM25Similarity());
      case "classic" -> weights(args.documents, new ClassicSimilarity());
      case "bytes" -> VectorUtil.cosine(bytes(args.v), bytes(args.w));
      default -> VectorUtil.cosine(args.v, args.w);
    };
  }

  public static void main(String[] words) throws IOException {
    var input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      var request = JSON.fromJson(line, Request.class);
      var reply = new HashMap<String, Object>(Map.of("id", request.id));
      try {
        reply.put("result", request.op.equals("hello") ? hello(words[0]) : answer(words[0], request.args));
      } catch (RuntimeException error) {
        reply.put("error", error.toString());
      }
      System.out.println(JSON.toJson(reply));
    }
  }
}
