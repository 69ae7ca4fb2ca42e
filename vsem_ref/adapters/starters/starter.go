// An adapter that speaks the protocol of `vsem check`. Call your own code in cosine().
// `vsem cases` shows the arguments of every op.
package main

import (
	"encoding/json"
	"log"
	"math"
	"os"
)

type request struct {
	ID   int
	Op   string
	Args struct{ V, W []float64 }
}

func dot(v, w []float64) (sum float64) {
	for i := range v {
		sum += v[i] * w[i]
	}
	return sum
}

func cosine(v, w []float64) float64 {
	return dot(v, w) / math.Sqrt(dot(v, v)*dot(w, w))
}

func answer(r request) any {
	if r.Op == "hello" {
		return json.RawMessage(`{"name": "my cosine", "ops": {"cosine": {}}}`)
	}
	result := cosine(r.Args.V, r.Args.W)
	if math.IsNaN(result) || math.IsInf(result, 0) {
		return nil // The encoder refuses these numbers.
	}
	return result
}

func main() {
	// Unlike a bufio.Scanner, a decoder takes lines of any length.
	requests, replies := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for requests.More() {
		var r request
		if err := requests.Decode(&r); err != nil {
			log.Fatal(err)
		}
		if err := replies.Encode(map[string]any{"id": r.ID, "result": answer(r)}); err != nil {
			log.Fatal(err)
		}
	}
}
