//! How far a board under construction is from its goal, and where.

use taquin_pdb::internal::Pauses;

use crate::area::Area;
use crate::search::constructive::Builder;

#[derive(Clone, Copy)]
pub struct Disorder {
    /// It holds the blank, and the tiles that count and are not at home, with their homes.
    pub area: Area,
    /// The number of those tiles, and the sum of their distances.
    pub tiles: usize,
    pub distance: usize,
    /// The sum for all tiles.
    pub manhattan: usize,
}

impl Disorder {
    pub async fn of(builder: &Builder, pauses: &Pauses) -> Self {
        let blank = builder.arrangement.blank();
        let mut all = Disorder { area: Area::spanning(blank, blank), tiles: 0, distance: 0, manhattan: 0 };
        for row in builder.unsolved.lines() {
            for point in row.points().filter(|&point| point != blank) {
                let home = builder.arrangement.tile(point);
                let distance = point.distance(home) as usize;
                all.manhattan += distance;
                if distance > 0 && builder.counts(home) {
                    all.area = all.area.with(point).with(home);
                    (all.tiles, all.distance) = (all.tiles + 1, all.distance + distance);
                }
            }
            pauses.after(row.cells() as u64).await;
        }
        all
    }
}
