use std::collections::HashSet;

use statewalk_kit::prelude::*;

use crate::random_grids;

fn grid(rows: &str) -> Grid<char> {
    Grid::from_rows(rows.split(' ').map(str::chars))
}

#[test]
fn each_transform_does_what_its_name_says() {
    let images = [
        "abc def", "cba fed", "def abc", "fed cba", "ad be cf", "cf be ad", "da eb fc", "fc eb da",
    ];
    let original = grid("abc def");
    for (transform, image) in Transform::ALL.into_iter().zip(images.map(grid)) {
        assert_eq!(original.transformed(transform), image, "{transform:?}");
        for (cell, value) in original.iter() {
            assert_eq!(image[transform.apply(cell, 2, 3)], *value);
        }
    }
}

#[test]
fn small_grids_and_sets_turn_as_grids_do() {
    let set = |grid: &Grid<u8>| -> CellSet<3> { grid.to_set(|&cell| cell == 1).unwrap() };
    let small = |grid: &Grid<u8>| grid.to_small::<192>().unwrap();
    for grid in random_grids(2) {
        for transform in Transform::ALL {
            let image = grid.transformed(transform);
            assert_eq!(set(&grid).transformed(transform), set(&image));
            assert_eq!(small(&grid).transformed(transform), small(&image));
        }
    }
}

#[test]
fn a_board_has_the_symmetries_of_its_drawing() {
    let counts = [
        "... ... ...",
        "... ...",
        "E.. ... ...",
        "E.. ...",
        "E.. ..E",
    ];
    assert_eq!(
        counts.map(|it| grid(it).symmetries().len()),
        [8, 4, 2, 1, 2]
    );
}

/// Burnside's lemma gives 102 ways to colour 3 × 3 cells in two colours, up to symmetry.
#[test]
fn canonical_forms_count_the_classes() {
    let colourings = (0..512)
        .map(|bits| Grid::from_fn(3, 3, |it| bits >> (it.row * 3 + it.column) & 1).unwrap());
    let (mut grids, mut sets) = (HashSet::new(), HashSet::<CellSet>::new());
    for grid in colourings {
        grids.insert(grid.canonical(&Transform::ALL));
        sets.insert(
            grid.to_set(|&it| it == 1)
                .unwrap()
                .canonical(&Transform::ALL),
        );
    }
    assert_eq!((grids.len(), sets.len()), (102, 102));
}

#[test]
fn like_pieces_may_swap_names_but_others_may_not() {
    let form = |rows| grid(rows).canonical_pieces(&['A', 'B'], &[Transform::MirrorLeftRight]);
    assert_eq!(form("AA. X.B"), form("BB. X.A"));
    assert_eq!(form("AA. X.B"), form(".BB A.X"));
    assert_ne!(form("AA. X.B"), form("AA. B.X"));
    assert_ne!(form("AA. X.B"), form("AB. X.B"));
}
