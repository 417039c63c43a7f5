//! The move text of PGN and WXF files, where a word among the moves is a move that cannot be read.

use super::{Lexer, Score, Token, WrittenMove, is_remark, resembles_move, result_named, result_text};
use crate::formats::pgn::tags::{first_tag_line, starts_with_tag};

/// Reads one game's moves, and leaves `lexer` at the next game's tags or the end of the text.
pub(crate) fn read_moves<'a>(lexer: &mut Lexer<'a>) -> Score<'a> {
    let mut score = Score::new();
    let (mut has_moves, mut among_moves, mut warned) = (false, false, false);
    while let Some(token) = lexer.next() {
        score.dangling_number = match token {
            Token::Number(number) => Some(number),
            Token::LineEnd | Token::Comment(_) | Token::Nag(_) => score.dangling_number,
            _ => None,
        };
        match token {
            Token::Move(written) => {
                (has_moves, among_moves) = (true, true);
                score.push(written);
            }
            Token::Number(_) => among_moves = true,
            Token::Comment(text) => score.comment(text),
            Token::Nag(text) => score.nag(text),
            Token::Escape(line) => {
                score.pass_over(line, "a line that starts with % is private to some program")
            }
            Token::Open => score.open(),
            Token::Close => score.close(),
            Token::LineEnd if starts_with_tag(lexer.rest()) => break,
            Token::LineEnd => (among_moves, warned) = (false, false),
            Token::End(Some(result)) if score.in_variation() => score.comment(result_text(Some(result))),
            Token::End(_) | Token::Rule if score.in_variation() => {}
            Token::End(result) => {
                score.result = result;
                read_trailer(take_trailer(lexer), &mut score);
                break;
            }
            // Before the moves it is decoration; after them, an advert follows it.
            Token::Rule if !has_moves => {}
            Token::Rule => {
                read_trailer(take_trailer(lexer), &mut score);
                break;
            }
            Token::UnclosedComment => {
                score.fail_on_unclosed_comment();
                take_trailer(lexer);
                break;
            }
            Token::Word(word) if is_remark(word) => {
                if !score.in_variation() {
                    score.result = result_named(word).or(score.result);
                }
                keep_remark(word, &mut score);
            }
            Token::Word(word) if among_moves || resembles_move(word) => {
                score.push(WrittenMove::unreadable(word))
            }
            Token::Word(word) => {
                if !std::mem::replace(&mut warned, true) {
                    score.pass_over(word, "it is neither a move nor a comment");
                }
            }
        }
    }
    score
}

/// Takes the text up to the next game.
fn take_trailer<'a>(lexer: &mut Lexer<'a>) -> Lexer<'a> {
    let text = lexer.advance(first_tag_line(lexer.rest()).unwrap_or(lexer.rest().len()));
    Lexer::new(text, lexer.dialect)
}

/// Comments and NAGs that follow the result belong to the last move. From any other text on, nothing is read.
fn read_trailer(mut trailer: Lexer, score: &mut Score) {
    loop {
        let unread = trailer.rest().trim();
        match trailer.next() {
            None => return,
            Some(Token::Comment(text)) => score.comment(text),
            Some(Token::Nag(text)) => score.nag(text),
            Some(Token::LineEnd | Token::End(_) | Token::Open | Token::Close | Token::Rule) => {}
            Some(Token::Word(word)) if is_remark(word) => keep_remark(word, score),
            Some(_) if is_advert(unread) => {
                score.has_advert = true;
                return;
            }
            Some(_) => return score.pass_over(unread, "it and what follows stand after the end of the game"),
        }
    }
}

/// A remark that only repeats the result needs no comment.
fn keep_remark(word: &str, score: &mut Score) {
    if score.in_variation() || result_named(word).is_none_or(|named| Some(named) != score.result) {
        score.comment(word);
    }
}

/// XQWizard ends every file with three lines about itself and its web site.
fn is_advert(text: &str) -> bool {
    let marks =
        ["象棋百科全书", "象棋百科全書", "象棋巫师", "象棋巫師", "www.xqbase.com", "www.elephantbase.net"];
    let mut lines = text.lines().filter(|line| line.contains(char::is_alphanumeric));
    lines.all(|line| marks.iter().any(|mark| line.contains(mark)))
}
