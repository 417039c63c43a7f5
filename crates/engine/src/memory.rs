//! What a player keeps from one search to the next, in any game.

use crate::style::Style;
use crate::table::Table;

const SCRATCH_MEGABYTES: usize = 1;

/// What a game's search remembers besides its table.
pub(crate) trait Notes {
    fn new() -> Self;

    fn clear(&mut self);
}

/// What one search leaves for the next. `M` is a move of the game.
pub(crate) struct Memory<M, N> {
    pub(crate) table: Table<M>,
    pub(crate) notes: N,
}

impl<M: Copy, N: Notes> Memory<M, N> {
    fn new(table_megabytes: usize) -> Self {
        Memory { table: Table::new(table_megabytes), notes: N::new() }
    }

    fn clear(&mut self) {
        self.table.clear();
        self.notes.clear();
    }
}

/// A player's memories, each made when a search first needs it.
pub(crate) struct Memories<M, N> {
    table_megabytes: usize,
    lasting: Option<Memory<M, N>>,
    /// Wiped for each move of a weakened level, which would otherwise profit from a stronger search.
    scratch: Option<Memory<M, N>>,
}

impl<M: Copy, N: Notes> Memories<M, N> {
    pub(crate) fn new(table_megabytes: usize) -> Self {
        Memories { table_megabytes, lasting: None, scratch: None }
    }

    /// The memory of the searches at full strength.
    pub(crate) fn lasting(&mut self) -> &mut Memory<M, N> {
        self.lasting.get_or_insert_with(|| Memory::new(self.table_megabytes))
    }

    pub(crate) fn forget(&mut self) {
        self.lasting.iter_mut().for_each(Memory::clear);
    }

    pub(crate) fn begin_search(&mut self, style: Style) -> &mut Memory<M, N> {
        let memory = if style.is_weakened() {
            self.scratch.iter_mut().for_each(Memory::clear);
            self.scratch.get_or_insert_with(|| Memory::new(SCRATCH_MEGABYTES))
        } else {
            self.lasting()
        };
        memory.table.begin_search();
        memory
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WEAK: Style = Style::to_depth(1, 0, 0.0);

    impl Notes for Vec<&str> {
        fn new() -> Self {
            Vec::new()
        }

        fn clear(&mut self) {
            Vec::clear(self);
        }
    }

    #[test]
    fn a_weakened_search_starts_afresh_and_makes_no_large_table() {
        let mut memories = Memories::<u8, Vec<&str>>::new(1);
        memories.begin_search(WEAK).notes.push("weak");
        memories.forget();
        assert!(memories.lasting.is_none());

        memories.begin_search(Style::EXACT).notes.push("strong");
        assert!(memories.begin_search(WEAK).notes.is_empty());
        assert_eq!(memories.begin_search(Style::EXACT).notes, ["strong"]);
        memories.forget();
        assert!(memories.begin_search(Style::EXACT).notes.is_empty());
    }
}
