//! The goal half of the ablation grid: one table for each factor, with every other setting at its default.

use anyhow::Result;
use errand::goals::{
    self, Cells, Evaluation, Filters, Kernel, Lexicon, Method, Parts, Protocol, Schedule, Settings, Splits, Stop,
    Vectors, paper,
};
use errand::load;
use errand_artifacts::{Duplicates, Gold, Pairs, Pattern, Profile, Stored};
use errand_report::{Cell, Table};

use super::data::Data;
use crate::experiment::Experiment;

const BASELINES: [Method; 3] = [Method::EMBED, Method::PMI, Method::FREQ];
const PROPAGATING: &[Method] = &[Method::AP, Method::AP_LE];
const WITH_DEFAULT: &[Method] = &[Method::AP, Method::AP_LE, Method::Default];

pub fn ablate(experiment: &Experiment) -> Result<Vec<Table>> {
    let data = match Data::find(experiment)? {
        Ok(data) => data,
        Err(missing) => return Ok(vec![missing]),
    };
    let inputs = [data.inputs(true), vec![&data.pairs]].concat();
    experiment.tables("goal-ablations", &inputs, "", || {
        let profile = goals::load_profile(&experiment.context, &data.profile)?.value;
        let gold = goals::load_gold(&experiment.context, &data.gold, &profile)?;
        let grid = Grid { data: &data, pairs: load::pairs(&experiment.context, &data.pairs)?.value, profile, gold };
        let factors = [
            Grid::patterns,
            Grid::duplicates,
            Grid::thresholds,
            Grid::sigma2,
            Grid::seeds,
            Grid::steps,
            Grid::candidates,
            Grid::similarities,
            Grid::parts,
        ];
        factors.iter().map(|factor| factor(&grid)).collect()
    })
}

struct Grid<'a> {
    data: &'a Data<'a>,
    pairs: Pairs,
    profile: Profile,
    gold: Gold,
}

/// One row of a factor's table.
#[derive(Default)]
struct Variant {
    name: String,
    /// In place of the default one.
    profile: Option<Profile>,
    /// In place of the data's.
    lexicon: Option<Lexicon>,
    protocol: Protocol,
}

impl Variant {
    fn filtered(name: impl Into<String>, pairs: Pairs, filters: &Filters) -> Self {
        Self { name: name.into(), profile: Some(errand_profile_matrix::profile(pairs, filters).0), ..Self::default() }
    }

    fn of_paper(name: impl Into<String>, paper: paper::Settings) -> Self {
        Self::with(name, Settings { paper, ..Settings::default() })
    }

    fn with(name: impl Into<String>, settings: Settings) -> Self {
        Self { name: name.into(), protocol: Protocol { settings, ..Protocol::default() }, ..Self::default() }
    }
}

impl Grid<'_> {
    fn patterns(&self) -> Result<Table> {
        let sets =
            [("go to X to Y", &[Pattern::GoTo][..]), ("the paper's two", &Pattern::PAPER), ("all", &Pattern::ALL)];
        let variants = sets.map(|(name, patterns)| {
            Variant::filtered(
                name,
                self.pairs.only(patterns),
                &Filters { patterns: patterns.into(), ..Filters::default() },
            )
        });
        let mut table = self.table("patterns", "Patterns", WITH_DEFAULT, variants)?;
        table.note("By default the paper's methods count the paper's two patterns, and the default ranker all.");
        Ok(table)
    }

    fn duplicates(&self) -> Result<Table> {
        let mined = self.data.experiment.context.artifact::<Pairs>(&self.data.pairs).ok();
        let Some(Stored { value: Pairs { ledger: Some(ledger), .. }, .. }) = mined else {
            let mut table = self.table("duplicates", "Duplicate filter", WITH_DEFAULT, [])?;
            table.missing("Every filter", "these counts have no sentences; give the artifact of `errand pairs -o`");
            return Ok(table);
        };
        let filters = [
            ("off", Duplicates::Off),
            ("five tokens outside the pattern (default)", Duplicates::OutsidePattern),
            ("any five tokens", Duplicates::Literal),
        ];
        let recount = |(name, duplicates)| {
            let mut ledger = ledger.clone();
            ledger.settings.duplicates = duplicates;
            let (pairs, _) = errand_extract::pairs::merge([Pairs { ledger: Some(ledger), ..Pairs::default() }])?;
            Ok(Variant::filtered(name, pairs, &Filters::default()))
        };
        self.table(
            "duplicates",
            "Duplicate filter",
            WITH_DEFAULT,
            filters.into_iter().map(recount).collect::<Result<Vec<_>>>()?,
        )
    }

    fn thresholds(&self) -> Result<Table> {
        let least = |location, activity| {
            let filters = Filters { min_location: Some(location), min_activity: Some(activity), ..Filters::default() };
            (format!("locations ≥ {location}, activities ≥ {activity}"), filters)
        };
        let filters = [
            ("by corpus size (default)".into(), Filters::default()),
            least(3, 2),
            least(10, 3),
            least(20, 10),
            ("the paper's: 30 and 30".into(), Filters::paper()),
            ("no 20% rule".into(), Filters { max_share: Some(1.0), ..Filters::default() }),
        ];
        let variants = filters.map(|(name, filters)| Variant::filtered(name, self.pairs.clone(), &filters));
        self.table("thresholds", "Thresholds", PROPAGATING, variants)
    }

    fn sigma2(&self) -> Result<Table> {
        let variant = |sigma2: f64| {
            Ok(Variant::of_paper(
                sigma2.to_string(),
                paper::Settings { kernel: Kernel::new(sigma2)?, ..Default::default() },
            ))
        };
        let variants = [0.003, 0.01, 0.03, 0.1, 0.3].into_iter().map(variant).collect::<Result<Vec<_>>>()?;
        self.table("sigma2", "σ²", PROPAGATING, variants)
    }

    fn seeds(&self) -> Result<Table> {
        let fold = self.gold.places.len() / 4;
        let variant = |name, most_seeds| {
            let protocol = Protocol { splits: Splits { most_seeds, ..Splits::default() }, ..Protocol::default() };
            Variant { name, protocol, ..Variant::default() }
        };
        let fewer = [2, 5, 10, 20].into_iter().filter(|&seeds| seeds < fold).map(|n| variant(n.to_string(), Some(n)));
        self.table("seeds", "Seeds", WITH_DEFAULT, fewer.chain([variant(format!("a whole fold ({fold})"), None)]))
    }

    fn steps(&self) -> Result<Table> {
        let variant = |name: String, stop, self_loops| {
            Variant::of_paper(
                name,
                paper::Settings { schedule: Schedule { stop, self_loops }, iterate: true, ..Default::default() },
            )
        };
        let plain = [1, 3, 12, 30].map(|steps| variant(steps.to_string(), Stop::After(steps), false));
        let looped = variant("12 with self-loops".into(), Stop::After(12), true);
        let mut table = self.table("steps", "Steps", PROPAGATING, plain.into_iter().chain([looped]))?;
        table.note("Here AP is Algorithm 1, stopped after these steps. In every other table it is Equation 5.");
        Ok(table)
    }

    fn candidates(&self) -> Result<Table> {
        let choices = [("seen with the place (default)", Cells::Own), ("all activities", Cells::All)];
        let variants = choices
            .map(|(name, candidates)| Variant::of_paper(name, paper::Settings { candidates, ..Default::default() }));
        self.table("candidates", "Candidates", PROPAGATING, variants)
    }

    fn similarities(&self) -> Result<Table> {
        let methods: Vec<_> = Method::all().into_iter().filter(Method::needs_seeds).collect();
        let table = self.evaluate(&Variant::default(), &methods)?.table(self.data.head(&self.profile));
        Ok(Table { id: "goals-similarities".into(), title: "Goals: activity similarities".into(), ..table })
    }

    fn parts(&self) -> Result<Table> {
        let all = Parts::default();
        let parts = [
            ("all", all),
            ("without the further patterns", Parts { further_patterns: false, ..all }),
            ("without similar places", Parts { similar_places: false, ..all }),
            ("without pooled spellings", Parts { variants: false, ..all }),
            ("without built-in word priors", Parts { word_priors: false, ..all }),
            ("without the discount on repeated words", Parts { variety: false, ..all }),
        ];
        let variants = parts.map(|(name, parts)| Variant::with(name, Settings { parts, ..Settings::default() }));
        let lexicon = Some(Lexicon::load(&self.data.experiment.context, &Vectors::None, None, &[])?);
        let no_vectors = Variant { name: "without vectors".into(), lexicon, ..Variant::default() };
        let methods = [Method::Unseeded, Method::Default];
        self.table("parts", "Parts of the default ranker", &methods, variants.into_iter().chain([no_vectors]))
    }

    /// The scores of `methods` and of the baselines that they are tested against.
    fn evaluate(&self, variant: &Variant, methods: &[Method]) -> Result<Evaluation> {
        let protocol = Protocol { methods: [&BASELINES, methods].concat(), ..variant.protocol.clone() };
        let lexicon = variant.lexicon.as_ref().unwrap_or(self.data.lexicon()?);
        Ok(goals::evaluate(variant.profile.as_ref().unwrap_or(&self.profile), &self.gold, lexicon, &protocol)?)
    }

    /// A row for each variant, with the MRR_P of the best baseline and of each of `methods`.
    fn table(
        &self,
        id: &str,
        factor: &str,
        methods: &[Method],
        variants: impl IntoIterator<Item = Variant>,
    ) -> Result<Table> {
        let columns =
            [factor, "Matrix", "Gold places in it", "Best baseline", "Its MRR_P"].map(String::from).into_iter();
        let columns = columns.chain(methods.iter().flat_map(|method| [method.to_string(), format!("p of {method}")]));
        let mut table =
            Table::new(format!("goals-{id}"), format!("Goals: {factor}"), self.data.head(&self.profile), columns);
        table.plot = Some(table.columns.len() - 2);
        for variant in variants {
            let (evaluation, kept) =
                (self.evaluate(&variant, methods)?, &variant.profile.as_ref().unwrap_or(&self.profile).kept);
            let mrr_p = |method| evaluation.scores(method).map_or("not run".into(), |scores| scores.cells()[1].clone());
            let p = |method| Cell::p_value(evaluation.scores(method).and_then(|scores| scores.p));
            let baseline = evaluation.best(Method::is_baseline).map_or(Method::FREQ, |best| best.method.clone());
            let size = format!("{} × {}", kept.locations.len(), kept.activities.len());
            let cells = [
                variant.name.as_str().into(),
                size.into(),
                evaluation.in_matrix.into(),
                baseline.to_string().into(),
                mrr_p(&baseline),
            ];
            table.row(cells.into_iter().chain(methods.iter().flat_map(|method| [mrr_p(method), p(method)])));
        }
        table.note("MRR_P over every gold place and 10 splits, with 95% intervals. p is a paired test against the best baseline.");
        for method in methods {
            self.data
                .lexicon()?
                .lacks(method)
                .iter()
                .for_each(|why| table.note(format!("{method} was not run: {why}.")));
        }
        Ok(table)
    }
}
