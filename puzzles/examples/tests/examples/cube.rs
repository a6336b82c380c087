use statewalk_examples::cube::Scramble;

use crate::{assert_solves, case, layer_sizes, refusal};

/// The published counts of positions by their distance, where a half turn is one move.
#[test]
fn the_first_distances_have_the_published_counts() {
    let cube: Scramble = case("U U'");
    let counts: Vec<_> = layer_sizes(&cube, Clone::clone).take(6).collect();
    assert_eq!(counts, [1, 9, 54, 321, 1847, 9992]);
}

#[test]
fn known_sequences_come_back_to_the_solved_cube() {
    for (turns, order) in [("R U R' U' ", 6), ("R U ", 15)] {
        assert_solves::<Scramble>(&turns.repeat(order), &[], &["bfs"], Some(0));
    }
    assert_solves::<Scramble>(&"R U R' U' ".repeat(5), &[], &["bfs", "astar"], Some(4));
}

#[test]
fn an_unknown_turn_is_an_error_at_its_place() {
    assert!(refusal::<Scramble>("R U\n\nF L2\n").contains(":3:3: a turn is"));
}
