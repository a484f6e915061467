//! Turns a text's tokens, tags and trees into [`Sentence`]s: applies the rules, and drops white space.

use std::iter;
use std::ops::Range;

use errand_artifacts::{Head, Sentence, Word};

use crate::rules::{Facts, Lemmatizer, Ruler};
use crate::tokens::Token;
use crate::tokens::strings::{is_space, push_lower};
use crate::tree::{Forest, Link};

/// A sentence, and where it stands in its text.
#[derive(Clone, Debug, PartialEq)]
pub struct Parsed {
    /// The offset in bytes of its first word.
    pub offset: usize,
    /// The bytes of the text that each word covers.
    pub extents: Vec<Range<usize>>,
    /// Its words, with spaCy's own heads, and spaCy's labels in [`Word::label`]. Its `line` is 0.
    pub sentence: Sentence,
}

/// What the network has made of a text.
#[derive(Default)]
pub(crate) struct Analysis<'a> {
    /// For each token, the index of its tag.
    pub tags: Vec<usize>,
    pub forest: Forest<'a>,
}

pub(crate) struct Finisher {
    pub tags: Vec<String>,
    pub ruler: Ruler,
    pub lemmatizer: Lemmatizer,
}

impl Finisher {
    pub fn sentences(&self, text: &str, tokens: &[Token], analysis: &Analysis) -> Vec<Parsed> {
        let ends = &analysis.forest.ends;
        let ranges = iter::once(&0).chain(ends).zip(ends).map(|(&start, &end)| start..end);
        ranges.filter_map(|range| self.sentence(text, tokens, analysis, range)).collect()
    }

    /// The sentence made of the tokens in `range`, unless they are all white space.
    fn sentence(&self, text: &str, tokens: &[Token], analysis: &Analysis, range: Range<usize>) -> Option<Parsed> {
        let offset = tokens[range.clone()].iter().find(|token| !token.is_space(text))?.start;

        // Rules look across the ends of sentences.
        let seen = range.start.saturating_sub(self.ruler.reach)..tokens.len().min(range.end + self.ruler.reach);
        let mut lowered = String::with_capacity(tokens[seen.end - 1].end() - tokens[seen.start].start);
        let lower = |token: &Token| {
            let start = lowered.len();
            push_lower(token.form(text), &mut lowered);
            start..lowered.len()
        };
        let lowers: Vec<Range<usize>> = tokens[seen.clone()].iter().map(lower).collect();
        let facts = seen.clone().zip(lowers).map(|(index, lower)| Facts {
            form: tokens[index].form(text),
            lower: &lowered[lower],
            tag: analysis.tags[index],
            label: analysis.forest.links[index].label,
            is_space: tokens[index].is_space(text),
        });
        let facts: Vec<Facts> = facts.collect();
        let own = range.start - seen.start..range.end - seen.start;

        let buffer = String::with_capacity(2 * lowered.len() + 8 * range.len());
        let mut sentence = Sentence { buffer, words: Vec::with_capacity(range.len()), ..Sentence::default() };
        let words = tokens[range.clone()].iter().filter(|token| !token.is_space(text));
        let extents = words.map(|token| token.start..token.end()).collect();
        let links = without_spaces(&analysis.forest.links[range], &facts[own.clone()]);
        for (index, link) in own.filter(|&index| !facts[index].is_space).zip(links) {
            let (token, attributes) = (&facts[index], self.ruler.attributes(&facts, index));
            let (form, lemma) = (sentence.store(token.form), self.lemmatizer.lemma(token, &attributes));
            let word = Word {
                form,
                lemma: if lemma == token.form { form } else { sentence.store(&lemma) },
                tag: sentence.store(attributes.tag.unwrap_or(&self.tags[token.tag])),
                upos: attributes.pos.unwrap_or_default().upos,
                head: link.head.map_or(Head::Root, Head::Word),
                label: sentence.store(attributes.label.unwrap_or(link.label)),
                no_space_after: text[tokens[seen.start + index].end()..].starts_with(|c| !is_space(c)),
                ..Word::default()
            };
            sentence.words.push(word);
        }
        Some(Parsed { offset, extents, sentence })
    }
}

/// The links of the tokens that are not white space, renumbered. What hung from white space hangs from its
/// nearest other ancestor. Of the words that have none, the first that is not punctuation heads the rest.
fn without_spaces<'a>(links: &[Link<'a>], tokens: &[Facts]) -> Vec<Link<'a>> {
    let words: Vec<usize> = (0..links.len()).filter(|&index| !tokens[index].is_space).collect();
    let renumbered = |&word: &usize| {
        let mut ancestors = iter::successors(links[word].head, |&head| links[head as usize].head);
        let head = ancestors.find_map(|head| words.binary_search(&(head as usize)).ok());
        Link { head: head.map(|head| head as u32), ..links[word] }
    };
    if words.len() == links.len() {
        return links.to_vec();
    }
    let mut kept: Vec<Link> = words.iter().map(renumbered).collect();
    let headless = (0..kept.len()).filter(|&word| kept[word].head.is_none());
    if let Some(root) = headless.min_by_key(|&word| kept[word].label == "punct") {
        kept.iter_mut().for_each(|link| link.head = link.head.or(Some(root as u32)));
        kept[root] = Link::ROOT;
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Drops the white space, written as an empty label, from a tree given as heads and labels.
    fn dropped(tree: &[(Option<u32>, &'static str)]) -> Vec<(Option<u32>, &'static str)> {
        let links: Vec<Link> = tree.iter().map(|&(head, label)| Link { head, label }).collect();
        let facts = |link: &Link| Facts { form: "", lower: "", tag: 0, label: "", is_space: link.label.is_empty() };
        let tokens: Vec<Facts> = links.iter().map(facts).collect();
        without_spaces(&links, &tokens).iter().map(|link| (link.head, link.label)).collect()
    }

    #[test]
    fn dependents_of_white_space_are_reattached() {
        let chain = [(Some(1), ""), (None, "ROOT"), (Some(1), ""), (Some(2), ""), (Some(3), "dobj")];
        assert_eq!(dropped(&chain), [(None, "ROOT"), (Some(0), "dobj")]);
        let blank_root = [(Some(1), "punct"), (None, ""), (Some(1), "appos"), (Some(1), "conj")];
        assert_eq!(dropped(&blank_root), [(Some(1), "punct"), (None, "ROOT"), (Some(1), "conj")]);
    }
}
