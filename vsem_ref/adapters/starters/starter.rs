// An adapter that speaks the protocol of `vsem check`. Call your own code in cosine().
// For ops with nested arguments, read the requests with a JSON library, such as serde_json.
use std::io::{self, BufRead, Write};

fn dot(v: &[f64], w: &[f64]) -> f64 {
    v.iter().zip(w).map(|(x, y)| x * y).sum()
}

fn cosine(v: &[f64], w: &[f64]) -> f64 {
    dot(v, w) / (dot(v, v) * dot(w, w)).sqrt()
}

/// What lies between two marks, after a key.
fn field<'a>(request: &'a str, key: &str, opening: char, closing: char) -> Option<&'a str> {
    let (_, rest) = request.split_once(&format!("\"{key}\""))?;
    Some(rest.split_once(opening)?.1.split_once(closing)?.0.trim())
}

fn numbers(request: &str, key: &str) -> Vec<f64> {
    let items = field(request, key, '[', ']').expect("a list").split(',');
    items.map(|x| x.trim().parse().expect("a number")).collect()
}

fn answer(request: &str) -> String {
    if request.contains("\"hello\"") {
        return r#"{"name": "my cosine", "ops": {"cosine": {}}}"#.to_string();
    }
    match cosine(&numbers(request, "v"), &numbers(request, "w")) {
        result if result.is_finite() => format!("{result:e}"),
        _ => "null".to_string(),
    }
}

fn main() -> io::Result<()> {
    for request in io::stdin().lock().lines() {
        let request = request?;
        let id = field(&request, "id", ':', ',').expect("an id");
        println!("{{\"id\": {id}, \"result\": {}}}", answer(&request));
        io::stdout().flush()?;
    }
    Ok(())
}
