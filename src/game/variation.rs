//! A game's tree laid flat, as files hold it: as a list of lines, or as one walk.

use super::{Game, Node};

/// A line of play that leaves another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// The line that it leaves, by its place in the list.
    pub from: usize,
    /// How many moves of that line come first.
    pub after: usize,
    pub nodes: Vec<Node>,
}

/// A step of a walk through a whole tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    Node(Node),
    /// Where several moves were tried, each of their lines stands between these two.
    Open,
    Close,
}

impl Game {
    /// The start and then every move of the tree, depth first, with main lines before the others.
    pub fn walk(&self) -> impl Iterator<Item = Visit> {
        let mut ahead = vec![Visit::Node(Node::START)];
        std::iter::from_fn(move || {
            let visit = ahead.pop()?;
            if let Visit::Node(node) = visit {
                match Vec::from_iter(self.children(node))[..] {
                    [only] => ahead.push(Visit::Node(only)),
                    ref several => {
                        for &child in several.iter().rev() {
                            ahead.extend([Visit::Close, Visit::Node(child), Visit::Open]);
                        }
                    }
                }
            }
            Some(visit)
        })
    }

    /// Every move of the tree, once. The first line is the game up to the cursor,
    /// and each of the others leaves an earlier one.
    pub fn lines(&self) -> Vec<Variation> {
        let mut lines = vec![Variation { from: 0, after: 0, nodes: self.path_to(self.cursor()) }];
        let mut from = 0;
        while let Some(own) = lines.get(from).map(|line| line.nodes.clone()) {
            // The rivals of a variation's first move leave the line that it left.
            let start = (from == 0).then_some((0, Node::START));
            for (after, node) in start.into_iter().chain((1..).zip(own.iter().copied())) {
                let others = self.children(node).filter(|child| own.get(after) != Some(child));
                lines.extend(others.map(|child| Variation {
                    from,
                    after,
                    nodes: self.line_from(child).collect(),
                }));
            }
            from += 1;
        }
        lines
    }

    /// How many [`lines`](Game::lines) there are beside the first.
    pub fn variation_count(&self) -> usize {
        let is_leaf = |node| self.children(node).next().is_none();
        let leaves =
            self.walk().filter(|&visit| matches!(visit, Visit::Node(node) if is_leaf(node)));
        leaves.count() - usize::from(is_leaf(self.cursor()))
    }

    /// Each comment, after the line that it is on and the number of that line's moves before it.
    pub fn comments(&self) -> Vec<(usize, usize, String)> {
        let places = self.lines().into_iter().enumerate().flat_map(|(index, line)| {
            (1..).zip(line.nodes).map(move |(after, node)| (index, after, node))
        });
        let places = [(0, 0, Node::START)].into_iter().chain(places);
        places.filter_map(|(line, after, node)| Some((line, after, self.comment(node)?))).collect()
    }
}

/// Two games are equal if they would be written alike.
impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        let written = |game: &Game| -> Vec<_> {
            game.lines()
                .iter()
                .map(|line| (line.from, line.after, game.cells(&line.nodes)))
                .collect()
        };
        (self.start(), self.ending(), written(self), self.comments())
            == (other.start(), other.ending(), written(other), other.comments())
    }
}
