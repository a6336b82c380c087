//! Positions, directions and moves.

use statewalk_kit::{Direction, Grid, Heading, MAX_CELLS, Position};

fn grid() -> Grid<char> {
    Grid::new(3, 4, "S..#.##....S".chars().collect()).unwrap()
}

const fn at(row: u32, column: u32) -> Position {
    Position::new(row, column)
}

#[test]
fn a_grid_has_the_cells_that_its_size_says_within_the_limit() {
    assert_eq!(Grid::new(2, 2, vec![0; 3]), None);
    assert_eq!(Grid::new(0, 2, Vec::<u8>::new()), None);
    assert_eq!(Grid::from_fn(u32::MAX, u32::MAX, |_| 0), None);
    assert_eq!(Grid::new(8192, 8193, vec![(); 8192 * 8193]), None);
    assert_eq!(
        Grid::new(8192, 8192, vec![(); MAX_CELLS]).unwrap().len(),
        MAX_CELLS
    );
}

#[test]
fn rows_in_the_program_make_a_grid_with_no_unwrap() {
    assert_eq!(
        Grid::from_rows(["S..#", ".##.", "...S"].map(str::chars)),
        grid()
    );
    assert_eq!(Grid::filled(2, 3, 7), Grid::from_rows([[7; 3]; 2]));
}

#[test]
#[should_panic(expected = "differ in length")]
fn ragged_rows_are_no_grid_though_they_add_up() {
    Grid::from_rows(["ab", "c", "def"].map(str::chars));
}

#[test]
fn an_offset_past_any_edge_leaves_the_grid() {
    let grid = grid();
    for from in grid.positions() {
        for (down, right) in (-5..=5).flat_map(|down| (-5..=5).map(move |right| (down, right))) {
            let expected = grid.positions().find(|&to| to - from == (down, right));
            assert_eq!(grid.step(from, (down, right)), expected);
            assert_eq!(grid.get(from + (down, right)), expected.map(|to| &grid[to]));
        }
    }
}

#[test]
fn indices_and_positions_run_in_reading_order() {
    let grid = grid();
    assert!(grid.positions().is_sorted());
    for (index, (position, cell)) in grid.iter().enumerate() {
        assert_eq!(
            (grid.index_of(position), grid.position_at(index)),
            (index, position)
        );
        assert_eq!(grid.get(position), Some(cell));
    }
    assert_eq!(grid.find(&'#'), Some(at(0, 3)));
    assert_eq!(
        grid.find_all(&'S').collect::<Vec<_>>(),
        [at(0, 0), at(2, 3)]
    );
    assert_eq!(grid.get(at(0, 4)), None);
}

#[test]
#[should_panic(expected = "outside the grid")]
fn a_column_past_the_edge_is_not_the_next_row() {
    let _ = grid()[at(0, 4)];
}

#[test]
fn neighbors_are_the_cells_at_distance_one() {
    let grid = grid();
    for from in grid.positions() {
        let sorted = |moves: Vec<(Heading, Position)>| {
            assert!(
                moves
                    .iter()
                    .all(|&(way, to)| grid.step(to, way.opposite()) == Some(from))
            );
            let mut cells: Vec<_> = moves.into_iter().map(|(_, to)| to).collect();
            cells.sort();
            cells
        };
        let four = grid
            .positions()
            .filter(|to| to.manhattan(from) == 1)
            .collect::<Vec<_>>();
        let eight = grid
            .positions()
            .filter(|to| to.chebyshev(from) == 1)
            .collect::<Vec<_>>();
        let straight = grid.neighbors(from).map(|(way, to)| (way.into(), to));
        assert_eq!(sorted(straight.collect()), four);
        assert_eq!(sorted(grid.eight_neighbors(from).collect()), eight);
    }
}

#[test]
fn a_right_turn_rotates_the_offset_clockwise() {
    for (index, direction) in Direction::FOUR.into_iter().enumerate() {
        let (down, right) = direction.offset();
        assert_eq!(direction.turn_right().offset(), (right, -down));
        assert_eq!(direction.turn_left().turn_right(), direction);
        assert_eq!(Heading::from(direction).offset(), (down, right));
        assert_eq!(direction as usize, index);
    }
    for (index, heading) in Heading::ALL.into_iter().enumerate() {
        let (down, right) = heading.offset();
        assert_eq!(heading.turn(2).offset(), (right, -down));
        assert_eq!(heading.turn(-3).turn(11), heading);
        assert_eq!(heading.is_diagonal(), down * right != 0);
        assert_eq!(heading as usize, index);
    }
    assert_eq!(
        format!("{:?}", (Heading::DownLeft, at(1, 2))),
        "(down-left, (row 1, column 2))"
    );
}

#[test]
fn a_slide_ends_before_a_wall_or_at_the_edge() {
    let slide = |from, direction| grid().slide(from, direction, |&cell| cell != '#');
    assert_eq!(slide(at(0, 0), Direction::Right), at(0, 2));
    assert_eq!(slide(at(0, 0), Direction::Down), at(2, 0));
    assert_eq!(slide(at(0, 1), Direction::Down), at(0, 1));
}

#[test]
fn distances_are_to_the_nearest_source() {
    let grid = grid();
    let distances = grid.distances(grid.find_all(&'S'), |&cell| cell != '#');
    assert_eq!(
        distances.map(|steps| steps.unwrap_or(9)).cells(),
        [0, 1, 2, 9, 1, 9, 9, 1, 2, 2, 1, 0]
    );
}

#[test]
fn drifting_is_stepping_with_wraps_inside_the_border() {
    let (grid, inside) = (
        Grid::from_fn(6, 8, |_| ()).unwrap(),
        Grid::from_fn(4, 6, |_| ()).unwrap(),
    );
    let shifted = |cell: Position| at(cell.row + 1, cell.column + 1);
    for from in inside.positions() {
        for direction in Heading::EIGHT {
            let mut cell = from;
            for steps in 0..30 {
                assert_eq!(
                    grid.drift(shifted(from), direction, steps, 1),
                    Some(shifted(cell))
                );
                assert_eq!(inside.drift(from, direction, steps, 0), Some(cell));
                let next = cell + direction + (4, 6);
                cell = at(next.row % 4, next.column % 6);
            }
        }
    }
    assert_eq!(
        [0, 1, 2, 3, u32::MAX].map(|border| grid.drift_period(border)),
        [24, 12, 4, 1, 1]
    );
    assert_eq!(
        grid.drift(at(1, 1), Direction::Right, u32::MAX, 1),
        Some(at(1, 4))
    );
    for (from, border) in [
        (at(0, 1), 1),
        (grid.bottom_right(), 1),
        (at(9, 9), 0),
        (at(3, 3), 3),
    ] {
        assert_eq!(grid.drift(from, Direction::Left, 1, border), None);
    }
}

#[test]
fn arrows_name_the_four_directions() {
    assert_eq!(
        ['^', '>', 'v', '<'].map(Direction::from_arrow),
        Direction::FOUR.map(Some)
    );
    assert_eq!(Direction::from_arrow('.'), None);
}
