//! Synthetic stories of the size of one InScript scenario.

use errand_artifacts::{Chains, ChainsBuilder, Event, Story};

/// Stories with one long chain and several short ones, over 400 events of Zipfian frequency.
pub fn stories() -> Chains {
    let (mut builder, mut random) = (ChainsBuilder::default(), fastrand::Rng::with_seed(1));
    for number in 0..90 {
        let mut event = || {
            let rank = 400_f64.powf(random.f64()) as u32;
            Event::bare(builder.event(&format!("v{}->{}", rank / 2, ["dobj", "nsubj"][rank as usize % 2])))
        };
        let chains = [16, 4, 3, 2, 2, 1].map(|length| (0..length).map(|_| event()).collect());
        builder.push(Story::new(number.to_string(), chains.into()));
    }
    builder.finish()
}
