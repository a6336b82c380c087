//! Pixel art for a cell or a piece.

use std::sync::Arc;

/// A small square image, which pictures stretch over a cell. A clone shares its pixels.
///
/// ```
/// use statewalk_kit::{Backdrop, Grid, Legend, Position, Role, Scene, Sprite};
///
/// let (green, red, clear) = ([0, 128, 0, 255], [255, 0, 0, 255], [0; 4]);
/// let grass = Sprite::new([[green]]);
/// let cross = Sprite::new([[clear, red, clear], [red, red, red], [clear, red, clear]]);
/// assert_eq!(cross.over(&grass).pixels()[..2], [green, red]);
///
/// let cells = Grid::new(1, 2, vec!['.', '.']).unwrap();
/// let backdrop = Backdrop::new(&cells, &Legend::new()).with_sprites(|_| grass.clone());
/// let scene = Scene::new(None, "")
///     .piece(Position::new(0, 1), Role::Start, "medic", '@')
///     .with_sprite(&cross);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sprite(Arc<[[u8; 4]]>);

impl Sprite {
    /// From its rows, of which there are 1 to 64. A pixel is its red, green, blue and opacity.
    pub fn new<const SIDE: usize>(rows: [[[u8; 4]; SIDE]; SIDE]) -> Self {
        const { assert!(SIDE >= 1 && SIDE <= 64, "a sprite has 1 to 64 rows") };
        Self(rows.as_flattened().into())
    }

    /// A sprite with `side` pixels each way, by their row and column. More than 64 are thinned out.
    pub fn from_fn(side: usize, pixel: impl Fn(usize, usize) -> [u8; 4]) -> Self {
        let kept = side.clamp(1, 64);
        let scaled = |index: usize| index.saturating_mul(side) / kept;
        let pixels = (0..kept * kept).map(|it| pixel(scaled(it / kept), scaled(it % kept)));
        Self(pixels.collect())
    }

    /// The pixels along a side.
    pub fn side(&self) -> usize {
        self.0.len().isqrt()
    }

    /// The pixels, in reading order.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.0
    }

    /// This in front of `behind`, at the size of the larger.
    #[must_use]
    pub fn over(&self, behind: &Self) -> Self {
        let side = self.side().max(behind.side());
        let (front, behind) = (self.stretched(side), behind.stretched(side));
        Self(front.zip(behind).map(blended).collect())
    }

    fn stretched(&self, side: usize) -> impl Iterator<Item = [u8; 4]> {
        let own = self.side();
        (0..side * side)
            .map(move |at| self.0[at / side * own / side * own + at % side * own / side])
    }
}

fn blended((front, behind): ([u8; 4], [u8; 4])) -> [u8; 4] {
    // What each adds to the opacity, out of 255 squared.
    let near = u32::from(front[3]) * 255;
    let far = u32::from(behind[3]) * u32::from(255 - front[3]);
    let channel = |at: usize| {
        (u32::from(front[at]) * near + u32::from(behind[at]) * far) / (near + far).max(1)
    };
    [channel(0), channel(1), channel(2), (near + far) / 255].map(|it| it.to_le_bytes()[0])
}
