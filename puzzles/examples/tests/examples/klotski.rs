use statewalk_examples::klotski::Klotski;

use crate::{assert_solves, case, layer_sizes, refusal};

const CLASSIC: &str = include_str!("../../samples/klotski.txt");

#[test]
fn the_classic_layout_takes_the_published_81_slides() {
    assert_solves::<Klotski>(CLASSIC, &[], &["bfs"], Some(81));
}

#[test]
fn the_classic_layout_reaches_the_published_25_955_positions() {
    let (layout, letters) = (case::<Klotski>(CLASSIC), b"ABCDEFGHIJ");
    let sizes = layer_sizes(&layout, |tray| tray.canonical_pieces(letters, &[]));
    assert_eq!(sizes.sum::<usize>(), 25_955);
}

#[test]
fn a_slide_round_a_corner_is_one_move() {
    assert_solves::<Klotski>("AA..\nAA..\n....\n", &[], &["bfs"], Some(1));
    assert_solves::<Klotski>(".AA.\n.AA.\nBBBB\n", &[], &["bfs"], None);
}

#[test]
fn a_tray_that_the_rules_do_not_fit_is_an_error() {
    for (text, cause) in [
        ("BAAB\n.AA.\n....\n", "two blocks are called B"),
        ("AABB\nAABB\n....\n", "one block of 2x2"),
        ("AA.\nAA.\n...\n", "an even number of columns"),
        (&"........\n".repeat(8), "the limit is 36 cells"),
    ] {
        let error = refusal::<Klotski>(text);
        assert!(error.contains(cause), "{error}");
    }
}
