use gridmap::{Cell, JumpPointSearch, Query};
use statewalk::check::Check;
use statewalk::engines::AStar;
use statewalk::{Cost, Engine};
use statewalk_kit::{read_file, read_text};

use crate::{SAMPLES, answer, generated, query};

#[test]
fn a_diagonal_costs_the_root_of_two_and_needs_both_its_sides() {
    assert_eq!(answer(&query(".. ..", "0,0", "1,1", "8")), "1.414214");
    assert_eq!(answer(&query(".@ ..", "0,0", "1,1", "8")), "2.000000");
    assert_eq!(answer(&query(".T O.", "0,0", "1,1", "8")), "-1");
    assert_eq!(answer(&query(".G S.", "0,0", "1,1", "4")), "2.000000");
}

#[test]
fn water_can_be_left_but_not_entered() {
    assert_eq!(answer(&query("WW.", "0,0", "2,0", "8")), "2.000000");
    assert_eq!(answer(&query("WW.", "2,0", "0,0", "8")), "-1");
    assert_eq!(answer(&query("W.W", "0,0", "2,0", "8")), "-1");
    assert_eq!(answer(&query(".W ..", "0,0", "1,1", "8")), "2.000000");
    assert_eq!(answer(&query("WW W.", "0,0", "1,1", "8")), "1.414214");
}

#[test]
fn a_cell_prints_as_scenarios_write_it() {
    assert_eq!(format!("{:?}", Cell::new(7, 65_534)), "(7, 65534)");
    assert_eq!(size_of::<Cell>(), 4);
}

/// Relaxes every move of the map's text in floats, until nothing changes.
fn by_relaxing(rows: &[&[u8]], query: &Query, diagonals: bool) -> Option<f64> {
    let at = |x: usize, y: usize| rows.get(y).and_then(|row| row.get(x)).copied();
    let mut costs = vec![vec![f64::INFINITY; rows[0].len()]; rows.len()];
    costs[query.from().y() as usize][query.from().x() as usize] = 0.0;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (x, y) in (0..rows.len()).flat_map(|y| (0..rows[0].len()).map(move |x| (x, y))) {
            let open = |to_x, to_y| {
                matches!(
                    (rows[y][x], at(to_x, to_y)),
                    (_, Some(b'.')) | (b'W', Some(b'W'))
                )
            };
            for (right, down) in (-1..=1).flat_map(|right| (-1..=1).map(move |down| (right, down)))
            {
                let (to_x, to_y) = (x.wrapping_add_signed(right), y.wrapping_add_signed(down));
                let is_diagonal = right != 0 && down != 0;
                let cost = costs[y][x] + if is_diagonal { 2_f64.sqrt() } else { 1.0 };
                if open(to_x, to_y)
                    && (!is_diagonal || (diagonals && open(to_x, y) && open(x, to_y)))
                    && cost < costs[to_y][to_x]
                {
                    (costs[to_y][to_x], changed) = (cost, true);
                }
            }
        }
    }
    Some(costs[query.to().y() as usize][query.to().x() as usize]).filter(|cost| cost.is_finite())
}

#[test]
fn answers_equal_those_of_plain_relaxation() {
    for seed in 0..40 {
        let text = generated(seed, (9, 11), 6, &[("water", "0.3"), ("block", "3")]);
        let rows: Vec<&[u8]> = text.lines().skip(4).take(9).map(str::as_bytes).collect();
        for directions in ["8", "4"] {
            for query in read_text::<Query>(text.as_str(), &[("directions", directions)]).unwrap() {
                let report = AStar::new().solve(&query).unwrap();
                let expected = by_relaxing(&rows, &query, directions == "8");
                let found = report.cost().map(Cost::to_f64);
                assert!(
                    (found.unwrap_or(-1.0) - expected.unwrap_or(-1.0)).abs() < 1e-6,
                    "{query:?}\n{text}"
                );
                assert_eq!(report.stats().reopened, 0);
            }
        }
    }
}

#[test]
fn the_sample_keeps_every_promise() {
    for directions in ["8", "4"] {
        let path = format!("{SAMPLES}/harbour.map.scen");
        for query in read_file::<Query>(path, &[("directions", directions)]).unwrap() {
            let check = Check::new(&query)
                .max_states(500)
                .engine("jps", JumpPointSearch::new());
            check.run().assert_sound();
        }
    }
}
