//! A beam search for the words that follow "People go to the X to".

use errand_kernels::top_k;
use tokenizers::Tokenizer;

use crate::llama::{Llama, TokenTree};
use crate::{Continuations, Error, Place};

/// The examples show that a short answer is wanted. They are read once for all places.
const PROMPT: &str = "People go to the optician to get glasses.\nPeople go to the sauna to relax.\n\
    People go to the ice rink to skate.\nPeople go to the locksmith to copy a key.\nPeople go to the";

/// The continuations of one, two and three tokens that are taken further.
const BEAM_WIDTHS: [usize; 3] = [12, 14, 6];

/// The next tokens that are kept for each text.
const BRANCHES: usize = 30;

/// Less likely continuations are dropped.
const LEAST_LOG_PROBABILITY: f32 = -9.0;

/// After these words an activity's verb and object are complete.
const ENDINGS: [&str; 12] = ["and", "or", "to", "for", "with", "in", "at", "from", "of", "about", "that", "when"];

pub struct Search {
    model: Llama,
    tokenizer: Tokenizer,
    prompt: TokenTree,
    prompt_end: Option<usize>,
}

/// A continuation of one place's prompt.
struct Hypothesis {
    place: usize,
    text: String,
    log_probability: f32,
    /// The node that `token` follows.
    parent: Option<usize>,
    token: u32,
}

impl Hypothesis {
    fn is_complete(&self) -> bool {
        !self.text.ends_with(char::is_alphabetic)
            || self.text.rsplit(' ').next().is_some_and(|word| ENDINGS.contains(&word))
    }
}

impl Search {
    pub fn new(model: Llama, tokenizer: Tokenizer) -> Result<Self, Error> {
        let mut prompt = TokenTree::default();
        let prompt_end = prompt.extend(None, tokenizer.encode(PROMPT, false)?.get_ids());
        model.read(&mut prompt, prompt_end.as_slice());
        Ok(Self { model, tokenizer, prompt, prompt_end })
    }

    /// The continuations of each of `places`, likeliest first.
    pub fn continuations(&self, places: &[Place]) -> Result<Vec<Continuations>, Error> {
        let mut tree = self.prompt.clone();
        let mut beam = Vec::new();
        for (place, (name, definition)) in places.iter().enumerate() {
            let text = match definition {
                Some(definition) => format!(" {name}, {definition}, to"),
                None => format!(" {name} to"),
            };
            let encoded = self.tokenizer.encode(text, false)?;
            let (&token, before) = encoded.get_ids().split_last().ok_or("a prompt has no token")?;
            let parent = tree.extend(self.prompt_end, before);
            beam.push(Hypothesis { place, text: String::new(), log_probability: 0.0, parent, token });
        }

        let mut found = vec![Continuations::new(); places.len()];
        for width in BEAM_WIDTHS.into_iter().chain([0]) {
            let mut longer = self.extend(&mut tree, &beam)?;
            longer.sort_by(|a, b| b.log_probability.total_cmp(&a.log_probability));
            beam.clear();
            let mut taken = vec![0; places.len()];
            for hypothesis in longer {
                if taken[hypothesis.place] < width && !hypothesis.is_complete() {
                    taken[hypothesis.place] += 1;
                    beam.push(hypothesis);
                } else {
                    let text = hypothesis.text.trim_start().replace(char::is_control, ".");
                    found[hypothesis.place].push((text, hypothesis.log_probability));
                }
            }
            if beam.is_empty() {
                break;
            }
        }
        Ok(found.into_iter().map(|continuations| top_k(continuations, usize::MAX)).collect())
    }

    /// Each of `beam` with each of its likely next tokens.
    fn extend(&self, tree: &mut TokenTree, beam: &[Hypothesis]) -> Result<Vec<Hypothesis>, Error> {
        let nodes: Vec<_> =
            beam.iter().filter_map(|hypothesis| tree.extend(hypothesis.parent, &[hypothesis.token])).collect();
        let mut longer = Vec::new();
        for ((hypothesis, &node), next) in beam.iter().zip(&nodes).zip(self.model.read(tree, &nodes)) {
            let totals = (0..).zip(next).map(|(token, next)| (token, hypothesis.log_probability + next));
            for (token, log_probability) in top_k(totals.filter(|&(_, total)| total >= LEAST_LOG_PROBABILITY), BRANCHES)
            {
                let text = hypothesis.text.clone() + &self.tokenizer.decode(&[token], false)?;
                longer.push(Hypothesis { place: hypothesis.place, text, log_probability, parent: Some(node), token });
            }
        }
        Ok(longer)
    }
}
