use std::collections::BTreeSet;

use statewalk_kit::prelude::*;

use crate::{at, random_grids};

#[test]
fn a_small_grid_answers_as_the_grid_that_it_was_made_of() {
    for grid in random_grids(3) {
        let small: SmallGrid<u8, 200> = grid.to_small().unwrap();
        assert_eq!(format!("{small:?}"), format!("{grid:?}"));
        assert_eq!(small.get(at(grid.rows(), 0)), None);
        assert!(small.find_all(&0).eq(grid.find_all(&0)));
        for from in grid.positions() {
            let open = |&cell: &u8| cell > 0;
            assert!(
                small
                    .open_neighbors(from, open)
                    .eq(grid.open_neighbors(from, open))
            );
        }
    }
}

#[test]
#[should_panic(expected = "out of bounds")]
fn the_spare_cells_of_a_small_grid_cannot_be_written() {
    Grid::filled(2, 2, 0_u8).to_small::<9>().unwrap()[at(2, 0)] = 1;
}

#[test]
fn each_takes_two_bytes_more_than_its_cells() {
    assert_eq!(size_of::<SmallGrid<u8, 20>>(), 22);
    assert_eq!([size_of::<CellSet>(), size_of::<CellSet<4>>()], [10, 34]);
}

#[test]
fn a_board_that_does_not_fit_is_refused_with_the_limit() {
    let error = Grid::filled(5, 13, 0).to_set::<1>(|_| true).unwrap_err();
    assert_eq!(
        error.to_string(),
        "a board of 5x13 is too large: the limit is 64 cells"
    );
    let error = Grid::filled(1, 256, 0_u8).to_small::<300>().unwrap_err();
    assert!(error.to_string().ends_with("300 cells, and 255 on a side"));
}

fn agrees_with_a_tree<const WORDS: usize>() {
    let tree = |set: CellSet<WORDS>| set.iter().collect::<BTreeSet<_>>();
    for grid in random_grids(4).filter(|grid| grid.len() <= 64 * WORDS) {
        let [low, odd] =
            [|it: &u8| *it < 2, |it: &u8| it % 2 == 1].map(|it| grid.to_set(it).unwrap());
        let expected: BTreeSet<Position> = grid.positions().filter(|&it| grid[it] < 2).collect();
        assert!(low.iter().eq(expected.iter().copied()));
        assert_eq!(low.len() as usize, expected.len());
        assert_eq!(tree(low & odd), &expected & &tree(odd));
        assert_eq!(tree(low | odd), &expected | &tree(odd));
        assert_eq!(tree(low ^ odd), &expected ^ &tree(odd));
        assert_eq!(tree(!low), &grid.positions().collect() - &expected);
        for cell in grid.positions() {
            assert_eq!(low.contains(cell), expected.contains(&cell));
            assert_eq!(tree(low.with(cell) - low.without(cell)), [cell].into());
            for direction in Direction::FOUR {
                assert_eq!(low.step(cell, direction), grid.step(cell, direction));
            }
        }
        assert!(!(low | !low).contains(at(0, grid.columns())));
        let offsets = [i32::MIN, -70, -3, -1, 0, 1, 2, 11, 64, i32::MAX];
        for offset in offsets
            .map(|down| offsets.map(|right| (down, right)))
            .concat()
        {
            let moved = expected.iter().filter_map(|&cell| grid.step(cell, offset));
            assert_eq!(
                tree(low.shifted(offset)),
                moved.collect(),
                "{offset:?} {grid:?}"
            );
        }
    }
}

#[test]
fn a_set_in_bits_agrees_with_a_tree_and_never_shifts_over_an_edge() {
    agrees_with_a_tree::<1>();
    agrees_with_a_tree::<3>();
}
