use errand_hub::Hub;
use errand_lexicon::{Embedder, MiniLm, WordVectors};
use errand_source::Source;

use crate::case;

/// The model with no cache. The first run downloads it.
fn model() -> MiniLm {
    MiniLm::load(&Hub::from_env().unwrap().fetch(&MiniLm::SNAPSHOT, &mut |_| {}).unwrap()).unwrap()
}

/// The reference is ONNX Runtime's output for Xenova/all-MiniLM-L6-v2, padded, masked, averaged and scaled.
#[test]
fn vectors_are_near_those_of_another_runtime() {
    let phrases = [
        "borrow book",
        "library",
        "Pick up prescription",
        "wal-mart",
        "eat crème brûlée",
        "I went to the laundromat to wash my clothes, but every machine was taken.",
    ];
    let reference = WordVectors::read(&Source::new(case("minilm.txt")), phrases).unwrap();
    let found = model().embed(&phrases).unwrap();
    for (at, phrase) in phrases.iter().enumerate() {
        let pairs = found.get(at).unwrap().iter().zip(reference.get(phrase).unwrap());
        let cosine: f32 = pairs.map(|(ours, theirs)| ours * theirs).sum();
        assert!(cosine > 0.995, "{phrase}: {cosine}");
    }
}

#[test]
fn a_vector_does_not_depend_on_its_batch_or_the_threads() {
    let (model, long) = (model(), "word ".repeat(900));
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| model.embed(&["eat soup"]));
    let together = model.embed(&["buy bread", "", "𓀀", "eat soup", &long]).unwrap();
    assert_eq!(alone.unwrap().get(0), together.get(3));
    assert_eq!((0..5).map(|at| together.get(at).is_some()).collect::<Vec<_>>(), [true, false, false, true, true]);
}

#[test]
fn only_what_the_cache_lacks_is_computed() {
    let folder = tempfile::tempdir().unwrap();
    let (path, (sender, computed)) = (folder.path().join("cache"), std::sync::mpsc::channel());
    let model = model().with_cache(path.clone()).with_progress(move |_, total| sender.send(total).unwrap());
    let embed = || (model.embed(&["buy bread", "eat soup", "see film", "eat soup"]).unwrap(), computed.try_recv().ok());
    let (first, count) = embed();
    assert_eq!(count, Some(3));
    assert_eq!(embed(), (first.clone(), None));

    let mut damaged = std::fs::read(&path).unwrap();
    damaged[100] ^= 1;
    damaged.pop();
    std::fs::write(&path, damaged).unwrap();
    assert_eq!(embed(), (first.clone(), Some(2)));
    assert_eq!(embed(), (first, None));
}

#[test]
fn a_folder_without_the_model_names_the_files() {
    let error = MiniLm::load(&case("glove-spaces")).err().unwrap().to_string();
    assert!(error.contains("it must hold tokenizer.json and model.safetensors"), "{error}");
}

#[test]
fn a_damaged_model_is_refused() {
    let (whole, folder) =
        (Hub::from_env().unwrap().fetch(&MiniLm::SNAPSHOT, &mut |_| {}).unwrap(), tempfile::tempdir().unwrap());
    std::fs::copy(whole.join("tokenizer.json"), folder.path().join("tokenizer.json")).unwrap();
    let mut weights = std::fs::read(whole.join("model.safetensors")).unwrap();
    weights[60_000_000] ^= 0x40;
    std::fs::write(folder.path().join("model.safetensors"), weights).unwrap();
    let error = MiniLm::load(folder.path()).err().unwrap().to_string();
    assert!(error.contains("model.safetensors is missing or damaged"), "{error}");
}

#[test]
fn a_word_has_the_vector_of_its_context_anywhere_in_a_long_text() {
    let long = format!("{}We sat on the bank of the river.", "Café life was slow that year. ".repeat(60));
    let texts =
        ["I paid my cheque into the bank.", "The bank lent me money.", "Ducks nest on the river's bank.", &long];
    let bank = |at: usize, encoded: errand_lexicon::Encoded| {
        let start = texts[at].find("bank").unwrap();
        encoded.span(start..start + 4).unwrap()
    };
    let vectors = model().encode(&texts, bank).unwrap();
    let distance = |a: usize, b: usize| vectors[a].iter().zip(&vectors[b]).map(|(a, b)| (a - b).powi(2)).sum::<f32>();
    assert!(distance(0, 1) < distance(0, 2) && distance(3, 2) < distance(3, 0));
}
