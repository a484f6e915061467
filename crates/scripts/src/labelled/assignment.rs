//! The assignment problem, by the Hungarian algorithm with shortest augmenting paths (Jonker and Volgenant 1987).

/// For each row of `gains`, the column that it is paired with when the sum of the pairs' gains is greatest. A row is
/// left without one where it would gain nothing.
pub(super) fn best_pairing(gains: &[Vec<u32>]) -> Vec<Option<usize>> {
    // With a column of zeros for each row, every row can be paired.
    let columns = gains.first().map_or(0, Vec::len) + gains.len();
    let gain = |row: usize, column: usize| i64::from(gains[row].get(column).copied().unwrap_or(0));
    let (mut row_potentials, mut column_potentials) = (vec![0; gains.len()], vec![0; columns]);
    let mut row_of: Vec<Option<usize>> = vec![None; columns];
    for start in 0..gains.len() {
        let mut slack = vec![i64::MAX; columns];
        let mut reached_from: Vec<Option<usize>> = vec![None; columns];
        let mut is_visited = vec![false; columns];
        let (mut next_row, mut last) = (Some(start), None);
        while let Some(row) = next_row {
            for column in (0..columns).filter(|&column| !is_visited[column]) {
                let cost = -gain(row, column) - row_potentials[row] - column_potentials[column];
                if cost < slack[column] {
                    (slack[column], reached_from[column]) = (cost, last);
                }
            }
            let Some(nearest) = (0..columns).filter(|&at| !is_visited[at]).min_by_key(|&at| slack[at]) else { break };
            let change = slack[nearest];
            row_potentials[start] += change;
            for column in 0..columns {
                if let Some(paired) = row_of[column].filter(|_| is_visited[column]) {
                    row_potentials[paired] += change;
                    column_potentials[column] -= change;
                } else {
                    slack[column] -= change;
                }
            }
            is_visited[nearest] = true;
            (next_row, last) = (row_of[nearest], Some(nearest));
        }
        while let Some(column) = last {
            last = reached_from[column];
            row_of[column] = last.map_or(Some(start), |previous| row_of[previous]);
        }
    }
    let column_of = |row: usize| row_of.iter().position(|&paired| paired == Some(row)).filter(|&at| gain(row, at) > 0);
    (0..gains.len()).map(column_of).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_trying_all(gains: &[Vec<u32>], taken: u32) -> u32 {
        let Some((row, rest)) = gains.split_first() else { return 0 };
        let free = (0..row.len()).filter(|column| taken & 1 << column == 0);
        free.map(|column| row[column] + by_trying_all(rest, taken | 1 << column))
            .fold(by_trying_all(rest, taken), u32::max)
    }

    #[test]
    fn no_other_pairing_gains_more() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let (rows, columns) = (random.usize(..6), random.usize(..6));
            let gains: Vec<Vec<u32>> = (0..rows).map(|_| (0..columns).map(|_| random.u32(..5)).collect()).collect();
            let total =
                gains.iter().zip(best_pairing(&gains)).filter_map(|(row, column)| Some(row[column?])).sum::<u32>();
            assert_eq!(total, by_trying_all(&gains, 0), "{gains:?}");
        }
    }
}
