//! The search for a forced win: the attacker makes only threats, and the defender tries every answer to each.
//!
//! A win that it finds is certain. It can miss one, because each threat after the first has to build on one of
//! the attacker's last stones.

use super::board::{Board, Cell};
use super::moves::Situation;
use super::shape::Threat;
use crate::memory::Notes;
use crate::meter::Meter;

/// How many of the attacker's latest stones a threat may build on.
const RECENT_STONES: usize = 3;
const FAILURE_SLOTS: usize = 1 << 17;

/// What the attacker may threaten with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weapons {
    Fours,
    ThreesAndFours,
}

/// The longest resistance to a forced win.
pub(super) struct Win {
    /// From the end backwards. It stops short where the rest is obvious.
    reversed: Vec<Cell>,
    pub(super) plies: usize,
}

impl Win {
    pub(super) fn line(&self) -> Vec<Cell> {
        self.reversed.iter().rev().copied().collect()
    }

    fn after(mut self, cell: Cell) -> Win {
        self.reversed.push(cell);
        Win { plies: self.plies + 1, ..self }
    }
}

/// The positions in which no win was found, and within how many plies.
pub(super) struct Failures(Vec<(u32, u8)>);

impl Notes for Failures {
    fn new() -> Failures {
        Failures(vec![(0, 0); FAILURE_SLOTS])
    }

    fn clear(&mut self) {
        self.0.fill((0, 0));
    }
}

pub(super) struct Hunt<'a, 'm> {
    board: &'a mut Board,
    meter: &'a mut Meter<'m>,
    failures: &'a mut Failures,
    weapons: Weapons,
    /// It gives up when the meter has counted this many positions.
    last_node: u64,
    stones: Vec<Cell>,
    /// The threat that last won with so many stones played. It often wins against the next answer too.
    winners: [Option<Cell>; 32],
}

impl<'a, 'm> Hunt<'a, 'm> {
    pub(super) fn new(
        board: &'a mut Board,
        meter: &'a mut Meter<'m>,
        failures: &'a mut Failures,
        weapons: Weapons,
        nodes: u64,
    ) -> Self {
        let last_node = meter.nodes().saturating_add(nodes);
        Hunt { board, meter, failures, weapons, last_node, stones: Vec::new(), winners: [None; _] }
    }

    /// The mover's shortest win that can be found within `most_plies`. Failures are remembered, so a later hunt
    /// soon reaches the length at which this one gave up.
    pub(super) fn shortest(mut self, most_plies: usize) -> Option<Win> {
        (3..=most_plies.max(3)).step_by(2).find_map(|plies| self.attack(plies))
    }

    pub(super) fn attack(&mut self, plies: usize) -> Option<Win> {
        let us = self.board.turn();
        let threats = match self.board.situation() {
            Situation::Wins(needed, cell) => {
                return (needed <= plies).then(|| Win { reversed: vec![cell], plies: needed });
            }
            _ if plies < 5 => return None,
            Situation::MustBlock(cell) => return self.threaten(cell, plies),
            _ if self.weapons == Weapons::Fours && self.board.count(us, Threat::Four) == 0 => return None,
            _ if self.weapons == Weapons::Fours => self.board.cells(&[(us, Threat::Four)]),
            _ => self.board.cells(&[(us, Threat::Four), (us, Threat::Three)]),
        };
        // A hunt's first threat is free, so its failure says more than one further down does.
        let key = self.board.hash() ^ self.weapons as u64 ^ u64::from(self.stones.is_empty()) << 1;
        let (slot, check) = (key as usize % FAILURE_SLOTS, (key >> 32) as u32);
        if matches!(self.failures.0[slot], (known, within) if known == check && usize::from(within) >= plies)
        {
            return None;
        }
        let recent = &self.stones[self.stones.len().saturating_sub(RECENT_STONES)..];
        let builds =
            |&cell: &Cell| recent.is_empty() || recent.iter().any(|&stone| cell.is_in_line_with(stone));
        let mut threats = self.board.by_urgency(threats.filter(builds));
        let turn = self.stones.len() % self.winners.len();
        if let Some(index) = threats.iter().position(|&cell| Some(cell) == self.winners[turn]) {
            threats[..=index].rotate_right(1);
        }
        let win = threats.into_iter().find_map(|cell| self.threaten(cell, plies));
        match &win {
            Some(win) => self.winners[turn] = win.reversed.last().copied(),
            None if self.has_given_up() => {}
            None => self.failures.0[slot] = (check, plies as u8),
        }
        win
    }

    fn threaten(&mut self, cell: Cell, plies: usize) -> Option<Win> {
        if self.has_given_up() || self.meter.visit() {
            return None;
        }
        self.board.play(cell);
        self.stones.push(cell);
        let win = self.defend(plies - 1);
        self.stones.pop();
        self.board.take_back(cell);
        Some(win?.after(cell))
    }

    fn defend(&mut self, plies: usize) -> Option<Win> {
        let answers = match self.board.situation() {
            Situation::Wins(..) | Situation::Free => return None,
            Situation::MustBlock(cell) => vec![cell],
            Situation::MustAnswer => self.board.answers(),
        };
        // With no answer at all, any move is followed by an open four.
        let mut longest = Win { reversed: Vec::new(), plies: if answers.is_empty() { 4 } else { 0 } };
        for cell in answers {
            self.meter.visit();
            self.board.play(cell);
            let win = self.attack(plies - 1);
            self.board.take_back(cell);
            longest = std::cmp::max_by_key(longest, win?.after(cell), |win| win.plies);
        }
        Some(longest)
    }

    fn has_given_up(&self) -> bool {
        self.meter.is_spent() || self.meter.nodes() >= self.last_node
    }
}
