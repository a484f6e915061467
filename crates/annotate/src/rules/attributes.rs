//! spaCy's attribute ruler: patterns over a token and its neighbours that set its part of speech, its morphology
//! and sometimes its lemma. All patterns see the network's output, and later rules overwrite earlier ones.

use std::iter;

use foldhash::HashMap;
use rmpv::ValueRef;

use super::grammar::{Morphology, Pos};
use crate::error::Fault;
use crate::folder::Packed;
use crate::pattern::Pattern;

/// What patterns can ask about a token.
#[derive(Clone, Copy)]
pub(crate) struct Facts<'a> {
    pub form: &'a str,
    pub lower: &'a str,
    /// Its tag's index among the tagger's labels.
    pub tag: usize,
    pub label: &'a str,
    pub is_space: bool,
}

/// What the rules make of a token; `None` where none of them says.
#[derive(Clone, Copy, Default)]
pub(crate) struct Attributes<S> {
    pub tag: Option<S>,
    pub label: Option<S>,
    pub lemma: Option<S>,
    pub pos: Option<Pos>,
    pub morphology: Option<Morphology>,
}

impl Attributes<String> {
    fn new(entries: Packed) -> Result<Self, Fault> {
        let mut own = Self::default();
        for (name, value) in entries.entries()? {
            match name.str()? {
                "TAG" => own.tag = Some(value.str()?.to_owned()),
                "DEP" => own.label = Some(value.str()?.to_owned()),
                "LEMMA" => own.lemma = Some(value.str()?.to_owned()),
                "POS" => own.pos = Some(Pos::named(value.str()?)),
                "MORPH" => own.morphology = Some(Morphology::parse(value.str()?)),
                other => return Err(Fault::Unsupported(format!("a rule that sets {other}"))),
            }
        }
        Ok(own)
    }
}

enum Strings {
    In(Vec<String>),
    NotIn(Vec<String>),
    Matching(Pattern),
}

impl Strings {
    fn new(value: Packed) -> Result<Vec<Self>, Fault> {
        if let Ok(one) = value.str() {
            return Ok(vec![Self::In(vec![one.to_owned()])]);
        }
        let operation = |(name, argument): (Packed, Packed)| match name.str()? {
            "IN" => argument.strings().map(Self::In),
            "NOT_IN" => argument.strings().map(Self::NotIn),
            "REGEX" => Pattern::new(argument.str()?).map(Self::Matching),
            other => Err(Fault::Unsupported(format!("a rule with the operator {other}"))),
        };
        value.entries()?.map(operation).collect()
    }

    fn contain(&self, text: &str) -> bool {
        match self {
            Self::In(strings) => strings.iter().any(|own| own == text),
            Self::NotIn(strings) => strings.iter().all(|own| own != text),
            Self::Matching(pattern) => pattern.find(text, 0).is_some(),
        }
    }
}

enum Test {
    /// Whether each of the tagger's labels passes.
    Tag(Vec<bool>),
    Form(Strings),
    Lower(Strings),
    Label(Strings),
    IsSpace(bool),
}

impl Test {
    /// The tests that one token of a pattern must pass.
    fn all(token: Packed, tags: &[String]) -> Result<Vec<Self>, Fault> {
        let mut tests = Vec::new();
        for (name, value) in token.entries()? {
            let strings = || Strings::new(value).map(Vec::into_iter);
            match (name.str()?, value.0) {
                ("TAG", _) => {
                    tests.extend(strings()?.map(|set| Self::Tag(tags.iter().map(|tag| set.contain(tag)).collect())));
                }
                ("ORTH" | "TEXT", _) => tests.extend(strings()?.map(Self::Form)),
                ("LOWER", _) => tests.extend(strings()?.map(Self::Lower)),
                ("DEP", _) => tests.extend(strings()?.map(Self::Label)),
                ("IS_SPACE", &ValueRef::Boolean(wanted)) => tests.push(Self::IsSpace(wanted)),
                (other, _) => return Err(Fault::Unsupported(format!("a rule that tests {other}"))),
            }
        }
        Ok(tests)
    }

    fn passes(&self, token: &Facts) -> bool {
        match self {
            Self::Tag(passing) => passing[token.tag],
            Self::Form(strings) => strings.contain(token.form),
            Self::Lower(strings) => strings.contain(token.lower),
            Self::Label(strings) => strings.contain(token.label),
            Self::IsSpace(wanted) => token.is_space == *wanted,
        }
    }
}

struct Rule {
    /// Each test, and how far the token that must pass it is from the one that the rule changes.
    tests: Vec<(isize, Test)>,
    /// How many tokens the pattern has before and after the one that it changes.
    before: usize,
    after: usize,
    sets: Attributes<String>,
}

pub(crate) struct Ruler {
    rules: Vec<Rule>,
    /// The rules that change only certain words, under each of those words in lower case.
    by_word: HashMap<String, Vec<usize>>,
    /// For each tag, the other rules that can change a token that has it.
    by_tag: Vec<Vec<usize>>,
    /// How far any pattern looks from the token that it changes.
    pub reach: usize,
}

impl Ruler {
    pub fn new(file: Packed, tags: &[String]) -> Result<Self, Fault> {
        let mut rules = Vec::new();
        for rule in file.items()? {
            let index: isize = rule.optional("index")?.map_or(Ok(0), Packed::number)?;
            for pattern in rule.get("patterns")?.items()? {
                let length = pattern.items()?.count();
                let before = (if index < 0 { length } else { 0 }).checked_add_signed(index).filter(|&at| at < length);
                let before = before.ok_or_else(|| Fault::damaged("a rule changes a token outside its pattern"))?;
                let mut tests = Vec::new();
                for (offset, token) in (-(before as isize)..).zip(pattern.items()?) {
                    tests.extend(Test::all(token, tags)?.into_iter().map(|test| (offset, test)));
                }
                let sets = Attributes::new(rule.get("attrs")?)?;
                rules.push(Rule { tests, before, after: length - before - 1, sets });
            }
        }
        let (mut by_word, mut by_tag) = (HashMap::<_, Vec<_>>::default(), vec![Vec::new(); tags.len()]);
        for (number, rule) in rules.iter().enumerate() {
            let own = || rule.tests.iter().filter(|(offset, _)| *offset == 0).map(|(_, test)| test);
            if let Some(Test::Lower(Strings::In(words))) =
                own().find(|test| matches!(test, Test::Lower(Strings::In(_))))
            {
                words.iter().for_each(|word| by_word.entry(word.clone()).or_default().push(number));
                continue;
            }
            for (tag, numbers) in by_tag.iter_mut().enumerate() {
                numbers
                    .extend(own().all(|test| !matches!(test, Test::Tag(passing) if !passing[tag])).then_some(number));
            }
        }
        let reach = rules.iter().map(|rule| rule.before.max(rule.after)).max().unwrap_or(0);
        Ok(Self { rules, by_word, by_tag, reach })
    }

    /// The rules that might change `token`, in order.
    fn candidates(&self, token: &Facts) -> impl Iterator<Item = &Rule> {
        let mut for_word = self.by_word.get(token.lower).into_iter().flatten().peekable();
        let mut for_tag = self.by_tag[token.tag].iter().peekable();
        let merged = iter::from_fn(move || {
            for_word.next_if(|&rule| for_tag.peek().is_none_or(|&other| rule < other)).or_else(|| for_tag.next())
        });
        merged.map(|&rule| &self.rules[rule])
    }

    /// The attributes of `tokens[index]`.
    pub fn attributes(&self, tokens: &[Facts], index: usize) -> Attributes<&str> {
        let mut found = Attributes::default();
        for Rule { tests, before, after, sets } in self.candidates(&tokens[index]) {
            let fits = *before <= index && index + after < tokens.len();
            if fits && tests.iter().all(|(offset, test)| test.passes(&tokens[index.wrapping_add_signed(*offset)])) {
                found = Attributes {
                    tag: sets.tag.as_deref().or(found.tag),
                    label: sets.label.as_deref().or(found.label),
                    lemma: sets.lemma.as_deref().or(found.lemma),
                    pos: sets.pos.or(found.pos),
                    morphology: sets.morphology.or(found.morphology),
                };
            }
        }
        found
    }
}
