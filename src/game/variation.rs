//! A game's tree laid flat, as files hold it: as a list of lines of play, or as one walk.

use super::{Annotation, Game, Node};

/// A line of play that branches off another line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// The line that this one branches off, by its index in [`Game::lines`].
    pub from: usize,
    /// How many moves of the line `from` are played before this one branches off.
    pub after: usize,
    pub nodes: Vec<Node>,
}

/// One step of a walk through a whole tree. Where several moves were tried in one position,
/// each of them and all that follows it stands between an `Open` and a `Close`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    Node(Node),
    Open,
    Close,
}

impl Game {
    /// The start and then every move of the tree, depth first, with main lines before the others.
    pub fn walk(&self) -> impl Iterator<Item = Visit> {
        let mut stack = vec![Visit::Node(Node::START)];
        std::iter::from_fn(move || {
            let visit = stack.pop()?;
            if let Visit::Node(node) = visit {
                let children: Vec<Node> = self.children(node).collect();
                if let [only_child] = children[..] {
                    stack.push(Visit::Node(only_child));
                } else {
                    for &child in children.iter().rev() {
                        stack.extend([Visit::Close, Visit::Node(child), Visit::Open]);
                    }
                }
            }
            Some(visit)
        })
    }

    /// The start and then every move of the tree, as [`walk`](Game::walk) comes to them.
    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        self.walk()
            .filter_map(|visit| if let Visit::Node(node) = visit { Some(node) } else { None })
    }

    /// Lines of play that hold every move of the tree once. The first line is the game up to
    /// the cursor, and each of the others branches off an earlier line.
    pub fn lines(&self) -> Vec<Variation> {
        let mut lines = vec![Variation { from: 0, after: 0, nodes: self.path_to(self.cursor()) }];
        let mut from = 0;
        while from < lines.len() {
            let branches = self.branches_off(from, &lines[from].nodes);
            lines.extend(branches);
            from += 1;
        }
        lines
    }

    /// The variations that branch off the line with the index `from`, whose moves are `nodes`.
    fn branches_off(&self, from: usize, nodes: &[Node]) -> Vec<Variation> {
        // Only the first line has branches before its first move. An alternative to the first
        // move of a variation is listed as a branch of that variation's parent line.
        let earliest = if from == 0 { 0 } else { 1 };
        let mut branches = Vec::new();
        for after in earliest..=nodes.len() {
            let parent = if after == 0 { Node::START } else { nodes[after - 1] };
            for child in self.children(parent).filter(|child| nodes.get(after) != Some(child)) {
                branches.push(Variation { from, after, nodes: self.line_from(child).collect() });
            }
        }
        branches
    }

    /// How many [`lines`](Game::lines) there are besides the first.
    pub fn variation_count(&self) -> usize {
        let is_leaf = |node| self.children(node).next().is_none();
        let leaves = self.nodes().filter(|&node| is_leaf(node)).count();
        // Every variation ends in a leaf. The first line ends at the cursor, which may be one too.
        if is_leaf(self.cursor()) { leaves - 1 } else { leaves }
    }

    /// Every comment, as the index of its line in [`lines`](Game::lines), the number of that
    /// line's moves that come before the comment, and its text.
    pub fn comments(&self) -> Vec<(usize, usize, String)> {
        let mut comments = Vec::new();
        if let Some(text) = self.comment(Node::START) {
            comments.push((0, 0, text));
        }
        for (index, line) in self.lines().into_iter().enumerate() {
            for (node, after) in line.nodes.into_iter().zip(1..) {
                if let Some(text) = self.comment(node) {
                    comments.push((index, after, text));
                }
            }
        }
        comments
    }
}

/// Two games are equal if a file would say the same of both.
impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        // Equal trees can number their nodes differently, so nodes are paired by their lines.
        let is_same_node = |(&own, &theirs): (&Node, &Node)| {
            self.cell(own) == other.cell(theirs)
                && self.declared_at(own) == other.declared_at(theirs)
                && self.comment(own) == other.comment(theirs)
                && markup(self, own) == markup(other, theirs)
        };
        let is_same_line = |(own, theirs): (&Variation, &Variation)| {
            (own.from, own.after, own.nodes.len())
                == (theirs.from, theirs.after, theirs.nodes.len())
                && own.nodes.iter().zip(&theirs.nodes).all(is_same_node)
        };
        let [own_lines, their_lines] = [self, other].map(Game::lines);
        self.start() == other.start()
            && is_same_node((&Node::START, &Node::START))
            && own_lines.len() == their_lines.len()
            && own_lines.iter().zip(&their_lines).all(is_same_line)
    }
}

/// The annotations at `node` but for its comment, kind by kind.
fn markup(game: &Game, node: Node) -> Vec<Annotation<'_>> {
    let is_markup = |annotation: &Annotation<'_>| !matches!(annotation, Annotation::Comment(_));
    let mut markup: Vec<Annotation<'_>> = game.annotations(node).filter(is_markup).collect();
    markup.sort_by_key(Annotation::kind);
    markup
}
