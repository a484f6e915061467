//! Prints the model's likeliest reasons for going to some places.
//!
//! `cargo run --release -p errand-language-model --example continuations -- CACHE PLACE[=DEFINITION]...`

fn main() -> Result<(), errand_language_model::Error> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (cache, places) = arguments.split_first().ok_or("give a file for the cache, and some places")?;
    let places: Vec<_> = places
        .iter()
        .map(|place| place.split_once('=').map_or((&**place, None), |(name, text)| (name, Some(text))))
        .collect();
    let found = errand_language_model::continuations(&places, cache.as_ref(), |left| eprintln!("{left} places left"))?;
    for (place, _) in places {
        let likeliest = found[place].iter().take(5).map(|(text, score)| format!("{text} ({:.2})", score.exp()));
        println!("{place}: {}", likeliest.collect::<Vec<_>>().join(", "));
    }
    Ok(())
}
