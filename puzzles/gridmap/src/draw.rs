//! What a query looks like.

use statewalk_kit::{Backdrop, Legend};

use crate::{Query, Terrain};

pub(crate) fn backdrop(query: &Query) -> Backdrop {
    let mut cells = query.map().terrain().map(|terrain| match terrain {
        Terrain::Wall => '#',
        Terrain::Water => '~',
        Terrain::Land => '.',
    });
    cells[query.to().position()] = 'G';
    cells[query.from().position()] = 'S';
    let legend = Legend::new().wall('#').symbol('~', "water");
    Backdrop::new(&cells, &legend.start('S').goal('G'))
}
