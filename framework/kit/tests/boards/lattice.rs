use statewalk_kit::prelude::*;

use crate::at;

fn open(shape: Shape, floors: u32) -> Lattice<()> {
    Lattice::stacked(Grid::filled(4 * floors, 5, ()), shape, floors)
}

/// A cell's floor, its row there, and its place along the row in half cells.
fn coordinates(lattice: &Lattice<()>, cell: Position) -> [u32; 3] {
    let across = 2 * cell.column + u32::from(lattice.is_indented(cell.row));
    [cell.row / 4, cell.row % 4, across]
}

#[test]
fn neighbors_are_the_cells_that_touch_and_each_step_has_its_way_back() {
    let flat = [Shape::SQUARE, Shape::WALLED, Shape::HEXAGONAL];
    for shape in [flat, flat.map(Shape::wrapping)].concat() {
        for lattice in [1, 3].map(|floors| open(shape, floors)) {
            let gap = |a: u32, b, ring: u32| match a.abs_diff(b) {
                gap if shape.wraps() => gap.min(ring - gap),
                gap => gap,
            };
            for from in lattice.grid().positions() {
                let touches = |&to: &Position| {
                    let [a, b] = [from, to].map(|cell| coordinates(&lattice, cell));
                    let gaps = [a[0].abs_diff(b[0]), gap(a[1], b[1], 4), gap(a[2], b[2], 10)];
                    [[1, 0, 0], [0, 0, 2], [0, 1, shape.is_hexagonal().into()]].contains(&gaps)
                };
                let mut found: Vec<_> = lattice.neighbors(from).map(|(_, to)| to).collect();
                found.sort();
                assert_eq!(
                    found,
                    lattice
                        .grid()
                        .positions()
                        .filter(touches)
                        .collect::<Vec<_>>()
                );
                let steps = Heading::ALL.map(|way| Some((way, lattice.step(from, way)?)));
                assert!(lattice.neighbors(from).eq(steps.into_iter().flatten()));
                for (way, to) in lattice.neighbors(from) {
                    assert_eq!(lattice.step(to, way.opposite()), Some(from));
                }
            }
        }
    }
}

#[test]
fn a_line_of_hexagons_is_straight() {
    let line: Vec<_> = open(Shape::HEXAGONAL, 2)
        .ray(at(4, 0), Heading::DownRight)
        .collect();
    assert_eq!(line, [at(5, 0), at(6, 1), at(7, 1)]);
}

#[test]
fn a_thin_wall_blocks_both_ways_and_a_ray_round_a_ring_ends() {
    let mut lattice = open(Shape::WALLED.wrapping(), 1);
    assert_eq!(lattice.ray(at(0, 2), Direction::Right).count(), 4);
    lattice.add_wall(at(0, 0), Direction::Left);
    assert_eq!(
        lattice.ray(at(0, 2), Direction::Right).last(),
        Some(at(0, 4))
    );
    assert_eq!(
        lattice.ray(at(0, 2), Direction::Left).last(),
        Some(at(0, 0))
    );
    assert_eq!(lattice.distances([at(0, 0)], |()| true)[at(0, 4)], Some(3));
}

#[test]
fn nothing_leads_from_outside_the_board() {
    let lattice = open(Shape::HEXAGONAL.wrapping(), 2);
    for outside in [at(8, 0), at(0, 5), at(u32::MAX, u32::MAX)] {
        assert_eq!(lattice.neighbors(outside).count(), 0);
    }
}
