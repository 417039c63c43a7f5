//! The commands that search finished games.

use std::num::NonZeroUsize;
use std::time::SystemTime;

use clap::{Args, Subcommand, ValueEnum};
use xiangqi_client::{Cursor, PageToken, PlayerName};
use xiangqi_proto::{Game, GameFilter, ResultFilter};

use super::dates;
use super::options::Resuming;
use super::records::Target;
use super::values::{self, GameName};
use crate::failure::{Failure, Result};

#[derive(Debug, Args)]
pub(crate) struct GamesOptions {
    #[command(subcommand)]
    pub(crate) command: Option<GamesCommand>,
    #[command(flatten)]
    pub(crate) search: Search,
    /// Go on from where an earlier search stopped
    #[arg(long, value_name = "TOKEN", allow_hyphen_values = true)]
    pub(crate) page: Option<PageToken>,
}

#[derive(Debug, Subcommand)]
pub(crate) enum GamesCommand {
    /// Write the games that fit as one record file
    Export {
        #[command(flatten)]
        search: Search,
        #[command(flatten)]
        target: Target,
    },
    /// Print every finished game, oldest first, and then each new one
    Follow {
        /// Start after the game that had this cursor
        #[arg(long, allow_hyphen_values = true)]
        cursor: Option<Cursor>,
        /// Skip the games that have already finished
        #[arg(long, conflicts_with = "cursor")]
        new: bool,
        #[command(flatten)]
        resuming: Resuming,
    },
}

#[derive(Debug, Default, PartialEq, Args)]
pub(crate) struct Search {
    /// Only this player's games; your own include the private ones
    #[arg(long, value_name = "NAME")]
    player: Option<PlayerName>,
    /// Only this game
    #[arg(long)]
    game: Option<GameName>,
    /// Only this result; won and lost are those of --player [default: any but aborted]
    #[arg(long)]
    result: Option<ResultName>,
    /// Only games that finished on this local day or later: 2026-01-31, or a time in RFC 3339
    #[arg(long, value_name = "DATE", value_parser = dates::start)]
    since: Option<SystemTime>,
    /// Only games that finished on this local day or earlier, or before a time in RFC 3339
    #[arg(long, value_name = "DATE", value_parser = dates::end)]
    until: Option<SystemTime>,
    /// Only the latest N [default: 50 in a list, all in an export]
    #[arg(long, value_name = "N", value_parser = values::count::<NonZeroUsize>)]
    pub(crate) limit: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
#[value(rename_all = "snake_case")]
enum ResultName {
    #[value(alias = "red", alias = "red-wins")]
    RedWins,
    #[value(alias = "black", alias = "black-wins")]
    BlackWins,
    #[value(alias = "white", alias = "white-wins")]
    WhiteWins,
    Draw,
    #[value(alias = "win")]
    Won,
    #[value(alias = "loss")]
    Lost,
    Aborted,
}

impl GamesOptions {
    /// clap's own way to refuse these would refuse the global flags too.
    pub(crate) fn check(&self) -> Result {
        if self.command.is_some() && (self.search != Search::default() || self.page.is_some()) {
            return Err(Failure::Usage(
                "Filters go after `games export`; `games follow` has none.".to_owned(),
            ));
        }
        Ok(())
    }
}

impl Search {
    pub(crate) fn of(player: PlayerName) -> Self {
        Search { player: Some(player), ..Search::default() }
    }

    pub(crate) fn filter(&self) -> Result<GameFilter> {
        if self.player.is_none() && matches!(self.result, Some(ResultName::Won | ResultName::Lost)) {
            return Err(Failure::Usage("--result won and lost need --player.".to_owned()));
        }
        if self.since.zip(self.until).is_some_and(|(since, until)| since >= until) {
            return Err(Failure::Usage("--since is later than --until.".to_owned()));
        }
        let result = match self.result {
            None => ResultFilter::Unspecified,
            Some(ResultName::RedWins) => ResultFilter::RedWins,
            Some(ResultName::BlackWins) => ResultFilter::BlackWins,
            Some(ResultName::WhiteWins) => ResultFilter::WhiteWins,
            Some(ResultName::Draw) => ResultFilter::Draw,
            Some(ResultName::Won) => ResultFilter::Won,
            Some(ResultName::Lost) => ResultFilter::Lost,
            Some(ResultName::Aborted) => ResultFilter::Aborted,
        };
        Ok(GameFilter {
            player: self.player.as_ref().map(ToString::to_string).unwrap_or_default(),
            game: self.game.map_or(Game::Unspecified, Game::from).into(),
            result: result.into(),
            start_time: self.since.map(Into::into),
            end_time: self.until.map(Into::into),
        })
    }
}
