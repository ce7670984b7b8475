//! A straight piece of a stroke, and the characters, pixels or dots that it passes through.

/// A place on a sheet, in columns and rows. The middle of the first character is at 0.5, 0.5.
pub type Spot = (f32, f32);

/// The unit in which the points of a segment are counted.
#[derive(Clone, Copy)]
pub enum Grain {
    Characters,
    Pixels,
    Dots,
}

/// Settles which of two units a segment is in, when it runs just between them.
const NUDGE: f32 = 0.01;

#[derive(Clone, Copy)]
pub struct Segment {
    pub from: Spot,
    pub to: Spot,
}

impl Segment {
    pub fn across(self) -> f32 {
        self.to.0 - self.from.0
    }

    pub fn down(self) -> f32 {
        self.to.1 - self.from.1
    }

    /// The spot that is `part` of the way along, where 0 is the start and 1 is the end.
    pub fn at(self, part: f32) -> Spot {
        (self.from.0 + part * self.across(), self.from.1 + part * self.down())
    }

    /// This segment with so many more columns `before` its start and `after` its end.
    /// A row counts as two columns.
    pub fn lengthened(self, before: f32, after: f32) -> Segment {
        let length = self.across().abs().max(2.0 * self.down().abs());
        Segment { from: self.at(-before / length), to: self.at(1.0 + after / length) }
    }

    /// Each unit on the way, without gaps. Those above or left of the sheet are left out.
    pub fn points(self, grain: Grain) -> impl Iterator<Item = (u16, u16)> {
        let (per_column, per_row) = match grain {
            Grain::Characters => (1.0, 1.0),
            Grain::Pixels => (1.0, 2.0),
            Grain::Dots => (2.0, 4.0),
        };
        let length = (self.across() * per_column).abs().max((self.down() * per_row).abs());
        let steps = (length - NUDGE).ceil().max(1.0);
        (0..=steps as u16).filter_map(move |step| {
            let (x, y) = self.at(f32::from(step) / steps);
            let x = x * per_column + NUDGE;
            let y = y * per_row + NUDGE;
            (x >= 0.0 && y >= 0.0).then_some((x as u16, y as u16))
        })
    }

    /// The dots of a line that is two dots wide. A line of single dots is easily overlooked.
    pub fn thick_dots(self) -> impl Iterator<Item = (u16, u16)> {
        let is_steep = self.across().abs() < 2.0 * self.down().abs();
        self.points(Grain::Dots).flat_map(move |(x, y)| {
            [(x, y), if is_steep { (x.saturating_sub(1), y) } else { (x, y.saturating_sub(1)) }]
        })
    }

    /// The thin character that is nearest in slope.
    pub fn thin_symbol(self) -> char {
        if self.across().abs() < 0.5 * self.down().abs() {
            '│'
        } else if 4.0 * self.down().abs() < self.across().abs() {
            '─'
        } else if self.across() * self.down() > 0.0 {
            '╲'
        } else {
            '╱'
        }
    }

    /// The heavy character that is nearest in slope. No slanting character is heavy.
    pub fn heavy_symbol(self) -> char {
        match self.thin_symbol() {
            '│' => '┃',
            '─' => '━',
            slanting => slanting,
        }
    }

    /// Whether the segment runs along the middle of a row or a column, as box-drawing lines do.
    pub fn suits_box_drawing(self) -> bool {
        let is_middle = |place: f32| (place.rem_euclid(1.0) - 0.5).abs() < NUDGE;
        (self.down() == 0.0 && is_middle(self.from.1))
            || (self.across() == 0.0 && is_middle(self.from.0))
    }
}
