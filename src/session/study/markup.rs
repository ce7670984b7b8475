//! What a study's tree holds at one position, gathered for a front end to show.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    formats::node_name,
    game::{Annotation, Cell, Game, MoveQuality, Node, Notation, Occurrence, Shape},
    text::{excerpt, excerpt_of},
};

/// The most characters of a label that are shown.
const LONGEST_LABEL: usize = 24;

/// The labels and the shapes of one position. Of several on one cell, the last counts.
#[derive(Default)]
pub struct Markup {
    /// The labels may hold any character.
    pub labels: BTreeMap<Cell, String>,
    pub shapes: BTreeMap<Cell, Shape>,
    /// What another program has called the position.
    name: Option<String>,
}

/// A move of the tree, as a list of variations names it.
pub struct TreeMove {
    pub node: Node,
    pub cell: Cell,
    /// The label that the move's cell has in the position before it, fit for a screen.
    pub label: Option<String>,
    pub quality: Option<MoveQuality>,
    /// Whether any move follows it.
    pub goes_on: bool,
}

impl Markup {
    pub fn at(game: &Game, node: Node) -> Markup {
        let mut markup = Markup::default();
        for annotation in game.annotations(node) {
            match annotation {
                Annotation::Label(cell, label) => _ = markup.labels.insert(cell, label.to_owned()),
                Annotation::Shape(cell, shape) => _ = markup.shapes.insert(cell, shape),
                Annotation::Foreign(property) => markup.name = markup.name.or(node_name(property)),
                _ => {}
            }
        }
        markup
    }

    /// The position's name, fit for a screen.
    pub fn name(&self) -> Option<String> {
        self.name.as_deref().map(excerpt)
    }

    /// The label of `cell`, fit for a screen.
    pub fn label(&self, cell: Cell) -> Option<String> {
        self.labels.get(&cell).map(|label| excerpt_of(label, LONGEST_LABEL))
    }

    /// Each shape, and each label that is not on one of the `next` moves, in words: `h8 triangle`.
    pub fn in_words(&self, next: &[TreeMove], notation: Notation) -> Vec<String> {
        let others = self.labels.keys().filter(|&&cell| next.iter().all(|it| it.cell != cell));
        let labels = others.filter_map(|&cell| Some((cell, self.label(cell)?)));
        let shapes = self.shapes.iter().map(|(&cell, shape)| (cell, shape.name().to_owned()));
        labels.chain(shapes).map(|(cell, text)| format!("{} {text}", notation.cell(cell))).collect()
    }
}

impl TreeMove {
    /// The moves that were tried at `node`, the main one first.
    pub fn all_at(game: &Game, node: Node) -> Vec<TreeMove> {
        let markup = Markup::at(game, node);
        let tree_move = |child| {
            let cell = game.cell(child)?;
            Some(TreeMove {
                node: child,
                cell,
                label: markup.label(cell),
                quality: game.quality(child),
                goes_on: game.children(child).next().is_some(),
            })
        };
        game.children(node).filter_map(tree_move).collect()
    }

    /// The moves that were tried only at the other places where the cursor's position stands,
    /// each turned or mirrored to fit the board on show.
    pub fn elsewhere(game: &Game) -> Vec<TreeMove> {
        let mut known: BTreeSet<Cell> =
            TreeMove::all_at(game, game.cursor()).iter().map(|it| it.cell).collect();
        let mut moves = Vec::new();
        for Occurrence { node, symmetry } in game.find(game.position()) {
            if node != game.cursor() {
                let fitted = TreeMove::all_at(game, node)
                    .into_iter()
                    .map(|it| TreeMove { cell: symmetry.apply(it.cell, game.board()), ..it });
                moves.extend(fitted.filter(|it| known.insert(it.cell)));
            }
        }
        moves
    }

    /// The move with its judgement and its label: `h9!:A`.
    pub fn name(&self, notation: Notation) -> String {
        let name = notation.cell(self.cell) + self.quality.map_or("", MoveQuality::sign);
        match &self.label {
            Some(label) => format!("{name}:{label}"),
            None => name,
        }
    }
}
