//! A game: where it starts, every move that was tried, and how it ended.

use std::{iter::successors, num::NonZeroU32, sync::Arc};

use super::{Board, Cause, Cell, Ending, IllegalMove, Mark, Outcome, Position, comments::Comments};

/// A tree of legal moves, with a cursor. The moves up to the cursor are the game
/// as it stands. Going back forgets nothing, so what lies ahead is the redo.
///
/// A library has millions of moves, so clones share the tree until one of them changes it.
#[derive(Clone, Debug)]
pub struct Game {
    start: Position,
    /// The first is the start, whose `cell` and `parent` mean nothing.
    nodes: Arc<Vec<Links>>,
    cursor: Node,
    /// The position at the cursor.
    position: Position,
    /// An ending that the board does not show, and where it came.
    declared: Option<(Node, Ending)>,
    comments: Arc<Comments>,
}

/// A place in one game's tree: its start, or the position after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(NonZeroU32);

/// Flat, so that neither a deep tree nor a wide one needs recursion.
#[derive(Clone, Copy, Debug)]
struct Links {
    cell: Cell,
    parent: Node,
    first_child: Option<Node>,
    next_sibling: Option<Node>,
}

impl Node {
    pub const START: Node = Node(NonZeroU32::MIN);

    fn at(index: usize) -> Node {
        Node(NonZeroU32::MIN.saturating_add(index as u32))
    }

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl Game {
    pub fn new(board: Board) -> Game {
        Game::starting_at(Position::new(board))
    }

    pub fn starting_at(start: Position) -> Game {
        let root = Links {
            cell: Cell::new(0),
            parent: Node::START,
            first_child: None,
            next_sibling: None,
        };
        Game {
            position: start.clone(),
            start,
            nodes: Arc::new(vec![root]),
            cursor: Node::START,
            declared: None,
            comments: Arc::default(),
        }
    }

    pub fn board(&self) -> Board {
        self.start.board()
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn cursor(&self) -> Node {
        self.cursor
    }

    /// The moves from the start to the cursor.
    pub fn moves(&self) -> Vec<Cell> {
        self.cells(&self.path_to(self.cursor))
    }

    /// How many moves lead to the cursor.
    pub fn length(&self) -> usize {
        self.position.ply() - self.start.ply()
    }

    pub fn last_move(&self) -> Option<Cell> {
        self.cell(self.cursor)
    }

    /// How the game has ended, if the cursor stands at its end.
    pub fn ending(&self) -> Option<Ending> {
        match self.position.outcome() {
            Some(Outcome::Draw) => Some(Ending { outcome: Outcome::Draw, cause: Cause::Full }),
            Some(outcome) if self.board().is_scored() => {
                Some(Ending { outcome, cause: Cause::Full })
            }
            Some(outcome) => Some(Ending { outcome, cause: Cause::Line }),
            None => self.declared.filter(|&(node, _)| node == self.cursor).map(|(_, end)| end),
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.ending().map(|ending| ending.outcome)
    }

    pub fn to_move(&self) -> Option<Mark> {
        self.ending().is_none().then(|| self.position.side())
    }

    /// Whether nothing has happened, or all of it was taken back.
    pub fn is_blank(&self) -> bool {
        self.length() == 0 && self.ending().is_none()
    }

    /// Plays a move as the main line. What was played here before becomes a variation.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.ending().is_some() {
            return Err(IllegalMove::GameOver(self.board().cell_name(cell)));
        }
        self.explore(cell)?;
        self.put_first(self.cursor);
        Ok(())
    }

    /// The game after `moves`, which the caller knows to be legal.
    pub fn after(mut self, moves: &[Cell]) -> Game {
        moves.iter().for_each(|&cell| self.play(cell).expect("the moves were checked before"));
        self
    }

    /// Follows a move, and adds it as the last variation if it is new.
    pub fn explore(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        self.position.play(cell)?;
        let parent = self.cursor;
        let known = self.children(parent).find(|&child| self.links(child).cell == cell);
        self.cursor = known.unwrap_or(Node::at(self.nodes.len()));
        if known.is_none() {
            match self.children(parent).last() {
                Some(last) => self.links_mut(last).next_sibling = Some(self.cursor),
                None => self.links_mut(parent).first_child = Some(self.cursor),
            }
            let links = Links { cell, parent, first_child: None, next_sibling: None };
            Arc::make_mut(&mut self.nodes).push(links);
        }
        Ok(())
    }

    /// Ends the game at the cursor, or says why it cannot have ended so.
    pub fn declare(&mut self, ending: Ending) -> Result<(), &'static str> {
        match (ending.cause, ending.outcome) {
            _ if self.ending().is_some() => return Err("the game has ended already"),
            (Cause::Dead, _) if !self.position.is_dead() => {
                return Err("a line can still be completed");
            }
            (Cause::Line | Cause::Full, _) => return Err("the moves do not end the game"),
            (Cause::Dead | Cause::Agreement, Outcome::Win(_)) => {
                return Err("a draw has no winner");
            }
            (Cause::Resignation | Cause::Forfeit, Outcome::Draw) => {
                return Err("this ending needs a winner");
            }
            _ => self.declared = Some((self.cursor, ending)),
        }
        Ok(())
    }

    /// Takes back an ending that was declared at the cursor.
    pub fn reopen(&mut self) -> Option<Ending> {
        self.declared.take_if(|(node, _)| *node == self.cursor).map(|(_, ending)| ending)
    }

    /// Steps back a move, and says whether there was one.
    pub fn back(&mut self) -> bool {
        let last = self.last_move();
        if let Some(cell) = last {
            self.position.take_back(cell);
            self.cursor = self.links(self.cursor).parent;
        }
        last.is_some()
    }

    /// Steps along the main line, and says whether it went on.
    pub fn forward(&mut self) -> bool {
        self.next_move().is_some_and(|cell| self.explore(cell).is_ok())
    }

    /// The move that [`forward`](Game::forward) would follow.
    pub fn next_move(&self) -> Option<Cell> {
        self.cell(self.links(self.cursor).first_child?)
    }

    pub fn go_to(&mut self, node: Node) {
        (self.cursor, self.position) = (node, self.position_at(node));
    }

    pub fn position_at(&self, node: Node) -> Position {
        self.start.after(&self.cells(&self.path_to(node)))
    }

    /// The move that leads to `node`.
    pub fn cell(&self, node: Node) -> Option<Cell> {
        (node != Node::START).then(|| self.links(node).cell)
    }

    pub fn cells(&self, nodes: &[Node]) -> Vec<Cell> {
        nodes.iter().filter_map(|&node| self.cell(node)).collect()
    }

    pub fn parent(&self, node: Node) -> Option<Node> {
        (node != Node::START).then(|| self.links(node).parent)
    }

    /// The moves tried at `node`, the main one first.
    pub fn children(&self, node: Node) -> impl Iterator<Item = Node> {
        successors(self.links(node).first_child, |&child| self.links(child).next_sibling)
    }

    /// The moves from the start to `node`.
    pub fn path_to(&self, node: Node) -> Vec<Node> {
        let mut path: Vec<Node> = successors(Some(node), |&node| self.parent(node)).collect();
        path.pop();
        path.reverse();
        path
    }

    /// `node`, and the main line after it.
    pub fn line_from(&self, node: Node) -> impl Iterator<Item = Node> {
        successors(Some(node), |&node| self.links(node).first_child)
    }

    /// What someone wrote about the position at `node`. It may hold any character.
    pub fn comment(&self, node: Node) -> Option<String> {
        self.comments.at(node)
    }

    /// Adds a line to the comment at the cursor.
    pub fn add_comment(&mut self, text: &str) {
        if !text.is_empty() {
            Arc::make_mut(&mut self.comments).add(self.cursor, text);
        }
    }

    /// How many moves and comments have ever been added, which is what the game's memory grows with.
    pub fn size(&self) -> usize {
        self.nodes.len() - 1 + self.comments.len()
    }

    /// Makes the moves up to the cursor the main line.
    pub fn promote(&mut self) {
        self.path_to(self.cursor).into_iter().for_each(|node| self.put_first(node));
    }

    /// Deletes the last move and all that follows it, and says whether there was one.
    pub fn prune(&mut self) -> bool {
        let doomed = self.cursor;
        self.back().then(|| self.unlink(doomed)).is_some()
    }

    fn put_first(&mut self, node: Node) {
        self.unlink(node);
        let parent = self.links(node).parent;
        self.links_mut(node).next_sibling = self.links_mut(parent).first_child.replace(node);
    }

    fn unlink(&mut self, node: Node) {
        let Links { parent, next_sibling, .. } = self.links(node);
        match self.children(parent).take_while(|&child| child != node).last() {
            Some(elder) => self.links_mut(elder).next_sibling = next_sibling,
            None => self.links_mut(parent).first_child = next_sibling,
        }
    }

    fn links(&self, node: Node) -> Links {
        self.nodes[node.index()]
    }

    fn links_mut(&mut self, node: Node) -> &mut Links {
        &mut Arc::make_mut(&mut self.nodes)[node.index()]
    }
}
