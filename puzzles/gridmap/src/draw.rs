//! What a query looks like.

use statewalk_kit::{Backdrop, Legend};

use crate::{Query, Terrain};

pub(crate) fn backdrop(query: &Query) -> Backdrop {
    let mut cells = query.map().terrain().map(|terrain| match terrain {
        Terrain::Wall => '#',
        Terrain::Water => '~',
        Terrain::Land => '.',
    });
    if let Some(costs) = &query.map().costs {
        for (cell, &cost) in costs.cells.iter().filter(|&(_, &cost)| cost > costs.least) {
            let mut digits = ('1'..='9').zip(1_u8..);
            let digit = digits.find(|&(_, number)| cost.round() <= number.into());
            cells[cell] = digit.map_or('+', |(digit, _)| digit);
        }
    }
    cells[query.to().position()] = 'G';
    cells[query.from().position()] = 'S';
    let legend = Legend::new().wall('#').symbol('~', "water");
    let legend = legend.symbols(('1'..='9').chain(['+']), "higher cost");
    Backdrop::new(&cells, &legend.start('S').goal('G'))
}
