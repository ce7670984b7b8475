//! What people write on a game: comments, labels, marks and their verdicts on moves.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Cell, Node, pages::Pages};

/// One thing that is written at a node of a game's tree. A text may hold any character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Annotation<'a> {
    /// One or more lines of the comment.
    Comment(&'a str),
    Quality(MoveQuality),
    Label(#[serde(with = "by_index")] Cell, &'a str),
    Shape(#[serde(with = "by_index")] Cell, Shape),
    /// The milliseconds that the move took.
    Time(u32),
    /// An SGF property that the program has no use for, as its file wrote it: `KM[0]`.
    Foreign(&'a str),
    /// An SGF variation that cannot be played from here, as its file wrote it: `;W[];B[hh]`.
    Unplayable(&'a str),
}

/// What an annotator thinks of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoveQuality {
    Good,
    Bad,
    Brilliant,
    Blunder,
    Interesting,
    Dubious,
}

/// A mark that draws the eye to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    Triangle,
    Square,
    Circle,
    Cross,
}

impl MoveQuality {
    pub const ALL: [MoveQuality; 6] = {
        use MoveQuality::*;
        [Good, Bad, Brilliant, Blunder, Interesting, Dubious]
    };

    /// The sign that follows the move in a book. Records store it, so it can never change.
    pub fn sign(self) -> &'static str {
        ["!", "?", "!!", "??", "!?", "?!"][self as usize]
    }

    pub fn from_sign(sign: &str) -> Option<MoveQuality> {
        MoveQuality::ALL.into_iter().find(|quality| quality.sign() == sign)
    }

    pub fn in_words(self) -> &'static str {
        match self {
            MoveQuality::Good => "a good move",
            MoveQuality::Bad => "a bad move",
            MoveQuality::Brilliant => "a brilliant move",
            MoveQuality::Blunder => "a blunder",
            MoveQuality::Interesting => "an interesting move",
            MoveQuality::Dubious => "a dubious move",
        }
    }
}

impl Shape {
    pub const ALL: [Shape; 4] = [Shape::Triangle, Shape::Square, Shape::Circle, Shape::Cross];

    /// Records store the name, so it can never change.
    pub fn name(self) -> &'static str {
        ["triangle", "square", "circle", "cross"][self as usize]
    }

    pub fn from_name(name: &str) -> Option<Shape> {
        Shape::ALL.into_iter().find(|shape| shape.name().eq_ignore_ascii_case(name))
    }
}

impl Annotation<'_> {
    /// Whether this is a result in another program's own words, such as `RE[W+1]`.
    pub fn is_foreign_result(self) -> bool {
        matches!(self, Annotation::Foreign(property) if property.starts_with("RE["))
    }

    /// A key that sorts annotations by their kind. Only the order within a kind means anything.
    pub fn kind(&self) -> usize {
        match *self {
            Annotation::Comment(_) => 0,
            Annotation::Quality(_) => 1,
            Annotation::Time(_) => 2,
            Annotation::Foreign(_) => 3,
            Annotation::Unplayable(_) => 4,
            Annotation::Label(..) => 5,
            Annotation::Shape(_, shape) => 6 + shape as usize,
        }
    }
}

/// The annotations of one game. A library may have a million short ones, so those of a node are
/// packed into one run of bytes.
#[derive(Clone, Debug, Default)]
pub struct Annotations {
    packed: Pages<SmallVec<[u8; 16]>>,
    count: usize,
}

impl Annotations {
    /// The annotations at `node`, in the order in which they were added.
    pub fn at(&self, node: Node) -> impl Iterator<Item = Annotation<'_>> + Clone {
        let mut bytes = self.packed.get(node.index()).map_or(&[][..], SmallVec::as_slice);
        std::iter::from_fn(move || {
            let annotation;
            (annotation, bytes) = postcard::take_from_bytes(bytes).ok()?;
            Some(annotation)
        })
    }

    pub fn add(&mut self, node: Node, annotation: Annotation<'_>) {
        let bytes = self.packed.get_mut(node.index());
        *bytes = postcard::to_extend(&annotation, std::mem::take(bytes))
            .expect("a list that grows has room for any annotation");
        self.count += 1;
    }

    /// Removes the annotations at `node` for which `is_unwanted` is true.
    pub fn remove(&mut self, node: Node, is_unwanted: impl Fn(Annotation<'_>) -> bool) {
        let before = self.clone();
        self.packed.get_mut(node.index()).clear();
        self.count -= before.at(node).count();
        for annotation in before.at(node).filter(|&annotation| !is_unwanted(annotation)) {
            self.add(node, annotation);
        }
    }

    /// The number of annotations, at all the nodes together.
    pub fn len(&self) -> usize {
        self.count
    }
}

/// `Cell` is public, and is not to gain serde's traits.
mod by_index {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::game::Cell;

    pub fn serialize<S: Serializer>(cell: &Cell, serializer: S) -> Result<S::Ok, S::Error> {
        cell.index().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Cell, D::Error> {
        usize::deserialize(deserializer).map(Cell::new)
    }
}
