//! Random grids from a legend.

use statewalk_kit::{Generation, Grid, Input, Legend, Random};

fn maze() -> Legend {
    Legend::new()
        .wall('#')
        .floor('.')
        .start('S')
        .goal('E')
        .symbol('~', "ice")
}

fn grids(
    legend: &Legend,
    shares: &[(char, f64)],
    rows: u32,
    columns: u32,
) -> Result<Vec<Grid<char>>, String> {
    let (request, mut text) = (Generation::new(20).with_size(rows, columns), Vec::new());
    let written = legend.generate(shares, &request, &mut Random::new(1), &mut text);
    written.map_err(|error| error.to_string())?;
    let mut grids = Vec::new();
    let read = legend.read(&mut Input::from_text("random", text), |board| {
        grids.push(board.into_grid());
        Ok(())
    });
    read.unwrap();
    Ok(grids)
}

#[test]
fn grids_of_every_shape_are_read_back() {
    let digits = Legend::new().symbols('0'..='9', "cost");
    for (legend, shares) in [
        (maze(), &[('#', 0.5)][..]),
        (maze(), &[('#', 1.0)]),
        (digits, &[]),
    ] {
        for (rows, columns) in [(1, 2), (2, 1), (2, 2), (1, 9), (9, 1), (7, 12)] {
            let grids = grids(&legend, shares, rows, columns).unwrap();
            let sizes: Vec<_> = grids
                .iter()
                .map(|grid| (grid.rows(), grid.columns()))
                .collect();
            assert_eq!(sizes, [(rows, columns); 20]);
        }
    }
}

#[test]
fn each_symbol_has_its_share() {
    let grids = grids(&maze(), &[('#', 0.5), ('~', 0.3)], 50, 50).unwrap();
    let count = |symbol| {
        grids
            .iter()
            .map(|grid| grid.find_all(&symbol).count())
            .sum::<usize>()
    };
    assert_eq!((count('S'), count('E')), (20, 20));
    for (symbol, expected) in [('#', 25_000), ('~', 15_000), ('.', 10_000)] {
        assert!(count(symbol).abs_diff(expected) < 500, "{symbol}");
    }
}

#[test]
fn a_request_that_cannot_be_met_is_refused() {
    for (legend, shares, side, cause) in [
        (maze(), &[][..], 1, "needs from 2"),
        (maze(), &[], u32::MAX, "needs from 2"),
        (maze(), &[('S', 0.1)], 5, "S is not a symbol"),
        (maze(), &[('x', 0.1)], 5, "x is not a symbol"),
        (maze(), &[('#', 0.6), ('~', 0.6)], 5, "shares"),
        (maze(), &[('#', f64::NAN)], 5, "shares"),
        (maze().floor(' '), &[], 5, "space"),
        (Legend::new().start('S'), &[], 5, "no floor"),
    ] {
        let error = grids(&legend, shares, side, side).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
