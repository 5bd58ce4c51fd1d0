//! Monte Carlo tree search, which proves wins and losses as it goes.
//!
//! Each playout goes down the tree by UCT, adds one position, and plays on at random to the end.
//! Every seat seeks its own reward, so any number of seats may move in any order.
//!
//! The logarithm is `libm`'s, and the other arithmetic is rounded alike on every machine.

use std::rc::Rc;

use super::{Choices, Position};
use crate::base::Stream;
use crate::referee::Halt;

/// A playout that lasts this long is a draw.
const MAX_PLAYOUT_MOVES: usize = 1000;
const MAX_TREE_MEGABYTES: usize = 512;
/// A fixed estimate, so that a tree is too large on every machine or on none.
const NODE_BYTES: usize = 200;
const ROOT: usize = 0;

#[derive(Clone, Copy)]
pub struct Task {
    pub playouts: u32,
    pub seats: usize,
    pub reward: Reward,
}

/// What each seat seeks.
#[derive(Clone, Copy, PartialEq)]
pub enum Reward {
    /// Of the points, from 0 to 1. Each other seat is one meeting, and a draw is half.
    Share,
    Score,
}

pub struct Decision<A> {
    pub action: A,
    /// Fewer than were asked for, if a proof ended the search.
    pub playouts: u32,
    /// The mover's reward, on average unless it is proven.
    pub expected: f64,
    pub is_proven: bool,
}

struct Node<P> {
    position: P,
    /// The move that led here.
    choice: usize,
    /// Places in the tree, in the order of their choices.
    children: Vec<usize>,
    visits: u32,
    /// Of the rewards of the seat that moved here.
    total: f64,
    /// Each seat's reward under best play, once that is known.
    proven: Option<Rc<[f64]>>,
}

struct Tree<P> {
    task: Task,
    nodes: Vec<Node<P>>,
    bytes: usize,
    /// The least and the most of any reward. Exploration is scaled to the gap between them.
    least: f64,
    most: f64,
    /// The nodes and the rewards of the latest playout. They are kept to save allocations.
    path: Vec<usize>,
    rewards: Vec<f64>,
}

/// `None` if the game is over.
pub fn decide<P: Position>(
    position: P,
    task: Task,
    chance: &mut Stream,
) -> Result<Option<Decision<P::Action>>, Halt> {
    let mut tree = Tree::new(position, task);
    while tree.nodes[ROOT].visits < task.playouts && tree.nodes[ROOT].proven.is_none() {
        tree.make_playout(chance)?;
    }
    let root = &tree.nodes[ROOT];
    let Some(best) = tree.best_move() else { return Ok(None) };
    Ok(Some(Decision {
        action: root.position.action(best.choice)?,
        playouts: root.visits,
        expected: tree.worth(root, best),
        is_proven: best.proven.is_some(),
    }))
}

impl<P> Node<P> {
    fn new(position: P, choice: usize) -> Self {
        Self { position, choice, children: Vec::new(), visits: 0, total: 0.0, proven: None }
    }

    fn mean(&self) -> f64 {
        self.total / f64::from(self.visits)
    }
}

impl<P: Position> Tree<P> {
    fn new(position: P, task: Task) -> Self {
        let (least, most) = match task.reward {
            Reward::Share => (0.0, 1.0),
            Reward::Score => (f64::INFINITY, f64::NEG_INFINITY),
        };
        let nodes = vec![Node::new(position, 0)];
        Self { task, nodes, bytes: 0, least, most, path: Vec::new(), rewards: Vec::new() }
    }

    fn make_playout(&mut self, chance: &mut Stream) -> Result<(), Halt> {
        let leaf = self.go_down(chance)?;
        if let Some(rewards) = &self.nodes[leaf].proven {
            self.rewards.copy_from_slice(rewards);
        } else {
            let end = play_at_random(self.nodes[leaf].position.clone(), chance)?;
            self.note_rewards(&end);
            if self.nodes[leaf].position.turn().is_none() {
                self.nodes[leaf].proven = Some(self.rewards.as_slice().into());
            }
        }
        self.go_up();
        Ok(())
    }

    /// Returns the end of the path, which is a new node or a proven one.
    fn go_down(&mut self, chance: &mut Stream) -> Result<usize, Halt> {
        self.path.clear();
        let mut place = ROOT;
        loop {
            self.path.push(place);
            let node = &self.nodes[place];
            let (Some(turn), None) = (node.position.turn(), &node.proven) else { return Ok(place) };
            if node.children.len() < turn.count {
                let child = self.add_child(place, turn, chance)?;
                self.path.push(child);
                return Ok(child);
            }
            place = self.most_promising(node, turn);
        }
    }

    /// Draws one of the moves that have not been tried.
    fn add_child(
        &mut self,
        parent: usize,
        turn: Choices,
        chance: &mut Stream,
    ) -> Result<usize, Halt> {
        let tried = &self.nodes[parent].children;
        let mut choice = chance.below((turn.count - tried.len()) as u64) as usize;
        let mut rank = 0;
        while tried.get(rank).is_some_and(|&child| self.nodes[child].choice <= choice) {
            choice += 1;
            rank += 1;
        }
        let mut position = self.nodes[parent].position.clone();
        position.play(choice)?;

        self.bytes += NODE_BYTES + position.heap_bytes();
        if self.bytes > MAX_TREE_MEGABYTES << 20 {
            return Err(Halt::Game(format!(
                "the tree of `mcts-{}` has passed {MAX_TREE_MEGABYTES} MB; choose fewer playouts",
                self.task.playouts
            )));
        }
        let child = self.nodes.len();
        self.nodes.push(Node::new(position, choice));
        self.nodes[parent].children.insert(rank, child);
        Ok(child)
    }

    /// UCT: a move's mean, with a bonus that shrinks as it is tried. A proven move gets none.
    fn most_promising(&self, parent: &Node<P>, turn: Choices) -> usize {
        let log_visits = libm::log(parent.visits.into());
        // While all rewards are equal, any scale spreads the playouts evenly.
        let scale = if self.most > self.least { self.most - self.least } else { 1.0 };
        let mut best = (parent.children[0], f64::NEG_INFINITY);
        for &place in &parent.children {
            let child = &self.nodes[place];
            let promise = match &child.proven {
                Some(rewards) => rewards[turn.seat],
                None => child.mean() + scale * (log_visits / f64::from(child.visits)).sqrt(),
            };
            if promise > best.1 {
                best = (place, promise);
            }
        }
        best.0
    }

    fn note_rewards(&mut self, end: &P) {
        self.rewards.clear();
        for seat in 0..self.task.seats {
            let reward = match self.task.reward {
                Reward::Share => share(end, seat, self.task.seats),
                // An ejected seat never moves, so its reward is not looked at.
                Reward::Score => end.merit(seat).unwrap_or_default().get(),
            };
            if end.merit(seat).is_some() {
                self.least = self.least.min(reward);
                self.most = self.most.max(reward);
            }
            self.rewards.push(reward);
        }
    }

    fn go_up(&mut self) {
        self.nodes[ROOT].visits += 1;
        for step in (1..self.path.len()).rev() {
            let (parent, child) = (self.path[step - 1], self.path[step]);
            let Some(turn) = self.nodes[parent].position.turn() else { continue };
            self.nodes[child].visits += 1;
            self.nodes[child].total += self.rewards[turn.seat];
            if self.nodes[child].proven.is_some() {
                self.nodes[parent].proven = self.proof_of(&self.nodes[parent], turn);
            }
        }
    }

    /// A position is proven by a move that wins outright, or once all its moves are.
    fn proof_of(&self, node: &Node<P>, turn: Choices) -> Option<Rc<[f64]>> {
        let proven = self.children(node).filter_map(|child| child.proven.as_ref());
        let are_all_proven = proven.clone().count() == turn.count;
        let best = proven.max_by(|one, other| one[turn.seat].total_cmp(&other[turn.seat]))?;
        let wins = self.task.reward == Reward::Share && best[turn.seat] == 1.0;
        (wins || are_all_proven).then(|| Rc::clone(best))
    }

    /// The move that was tried most, unless one is proven to be better.
    fn best_move(&self) -> Option<&Node<P>> {
        let root = &self.nodes[ROOT];
        let worth = |child: &Node<P>| self.worth(root, child);
        let by_worth = |one: &Node<P>, other: &Node<P>| worth(one).total_cmp(&worth(other));
        let by_visits = |one: &Node<P>, other: &Node<P>| one.visits.cmp(&other.visits);
        // Of the moves that lose, the one that took longest to refute gives most room for a slip.
        let proven = self
            .children(root)
            .filter(|child| child.proven.is_some())
            .max_by(|one, other| by_worth(one, other).then(by_visits(one, other)));
        let open = self
            .children(root)
            .filter(|child| child.proven.is_none())
            .max_by(|one, other| by_visits(one, other).then(by_worth(one, other)));
        match (proven, open) {
            (Some(proven), Some(open)) if root.proven.is_some() || worth(proven) > worth(open) => {
                Some(proven)
            }
            _ => open.or(proven),
        }
    }

    /// To the seat that moves at `parent`.
    fn worth(&self, parent: &Node<P>, child: &Node<P>) -> f64 {
        match (&child.proven, parent.position.turn()) {
            (Some(rewards), Some(turn)) => rewards[turn.seat],
            _ => child.mean(),
        }
    }

    fn children(&self, node: &Node<P>) -> impl Iterator<Item = &Node<P>> + Clone {
        node.children.iter().map(|&place| &self.nodes[place])
    }
}

fn play_at_random<P: Position>(mut position: P, chance: &mut Stream) -> Result<P, Halt> {
    for _ in 0..MAX_PLAYOUT_MOVES {
        let Some(turn) = position.turn() else { break };
        position.play(chance.below(turn.count as u64) as usize)?;
    }
    Ok(position)
}

fn share(end: &impl Position, seat: usize, seats: usize) -> f64 {
    let own = end.merit(seat);
    let mut half_points = 0;
    for other in (0..seats).filter(|&other| other != seat) {
        half_points += u32::from(own > end.merit(other)) + u32::from(own >= end.merit(other));
    }
    f64::from(half_points) / (2 * (seats - 1)) as f64
}
