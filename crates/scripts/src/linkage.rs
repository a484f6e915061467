//! Agglomerative clustering with average linkage, by the nearest-neighbour chain algorithm (Murtagh 1983).
//!
//! The similarity of two clusters is the mean similarity of their members. It takes time quadratic in the items.

use crate::matrix::Matrix;

/// Merges clusters for as long as two have a mean similarity above `threshold`. Returns each item's cluster, numbered
/// in the order of their first items.
pub(crate) fn average_linkage(mut similarities: Matrix, threshold: f32) -> Vec<usize> {
    let count = similarities.len();
    let mut members: Vec<Vec<usize>> = (0..count).map(|item| vec![item]).collect();
    // The clusters that may still merge, each named by its first item.
    let mut open: Vec<usize> = (0..count).collect();
    let mut chain: Vec<usize> = Vec::new();
    while let Some(&first) = open.first() {
        let last = chain.pop().unwrap_or(first);
        let previous = chain.last().copied();
        // The previous cluster wins a tie, which keeps the chain from running in a circle.
        let mut nearest = previous;
        let mut best = previous.map_or(threshold, |previous| similarities.get(last, previous));
        for &other in open.iter().filter(|&&other| other != last && similarities.get(last, other) > threshold) {
            if similarities.get(last, other) > best && !chain.contains(&other) {
                (nearest, best) = (Some(other), similarities.get(last, other));
            }
        }
        match nearest {
            // A mean cannot rise above its parts, so no later merge brings another cluster near enough.
            None => open.retain(|&other| other != last),
            Some(nearest) if Some(nearest) == previous => {
                chain.pop();
                let (kept, absorbed) = (last.min(nearest), last.max(nearest));
                let share = members[kept].len() as f32 / (members[kept].len() + members[absorbed].len()) as f32;
                open.retain(|&other| other != absorbed);
                for &other in &open {
                    let mean =
                        share * similarities.get(kept, other) + (1.0 - share) * similarities.get(absorbed, other);
                    similarities.set_both(kept, other, mean);
                }
                let moved = std::mem::take(&mut members[absorbed]);
                members[kept].extend(moved);
            }
            Some(nearest) => chain.extend([last, nearest]),
        }
    }
    let mut clusters = vec![0; count];
    for (cluster, items) in members.iter().filter(|items| !items.is_empty()).enumerate() {
        items.iter().for_each(|&item| clusters[item] = cluster);
    }
    clusters
}

/// The items of each cluster that has any, given each item's cluster.
pub(crate) fn members(clusters: impl IntoIterator<Item = Option<usize>>) -> Vec<Vec<usize>> {
    let mut members: Vec<Vec<usize>> = Vec::new();
    for (item, cluster) in clusters.into_iter().enumerate() {
        if let Some(cluster) = cluster {
            members.resize(members.len().max(cluster + 1), Vec::new());
            members[cluster].push(item);
        }
    }
    members.retain(|items| !items.is_empty());
    members
}

/// The position and value of the greatest of `values`; of equal ones, the first.
pub(crate) fn greatest(values: impl IntoIterator<Item = f32>) -> Option<(usize, f32)> {
    values.into_iter().enumerate().reduce(|best, next| if next.1 > best.1 { next } else { best })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Merges the nearest two clusters, again and again.
    fn plain(similarities: &Matrix, threshold: f32) -> Vec<Vec<usize>> {
        let mut clusters: Vec<Vec<usize>> = (0..similarities.len()).map(|item| vec![item]).collect();
        loop {
            let mean = |&(a, b): &(usize, usize)| {
                let cells = clusters[a].iter().flat_map(|&x| clusters[b].iter().map(move |&y| similarities.get(x, y)));
                cells.sum::<f32>() / (clusters[a].len() * clusters[b].len()) as f32
            };
            let pairs: Vec<_> = (0..clusters.len()).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
            let Some((at, _)) = greatest(pairs.iter().map(mean)).filter(|&(_, mean)| mean > threshold) else {
                return clusters;
            };
            let absorbed = clusters.remove(pairs[at].1);
            clusters[pairs[at].0].extend(absorbed);
            clusters[pairs[at].0].sort_unstable();
        }
    }

    #[test]
    fn the_chain_algorithm_equals_merging_the_nearest_pair() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..30 {
            let similarities = Matrix::from_fn(count, 4, |_, _| random.f32() - 0.5).normalised().gram();
            let found = members(average_linkage(similarities.clone(), 0.3).into_iter().map(Some));
            assert_eq!(found, plain(&similarities, 0.3));
        }
    }

    #[test]
    fn equal_similarities_give_one_cluster() {
        assert_eq!(average_linkage(Matrix::from_fn(9, 9, |_, _| 0.7), 0.5), [0; 9]);
    }
}
