//! Connects the window's callbacks to the app.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use slint::{CloseRequestResponse, ComponentHandle, TimerMode};
use xiangqi_rules::xiangqi::{Setup, Side};

use super::{App, connecting};
use crate::advice::Purpose;
use crate::board::stone;
use crate::editor::Editor;
use crate::ui;

/// Fast enough for a clock that shows tenths.
const TICK: Duration = Duration::from_millis(100);

pub(super) fn connect(shared: &Rc<RefCell<App>>) {
    /// Makes a callback that changes the app and then shows it.
    macro_rules! handler {
        (|$app:ident $(, $argument:ident)*| $change:expr) => {{
            let weak = Rc::downgrade(shared);
            move |$($argument),*| {
                if let Some(shared) = weak.upgrade() {
                    let $app = &mut *shared.borrow_mut();
                    $change;
                    $app.render();
                }
            }
        }};
    }
    let index = |number: i32| usize::try_from(number).unwrap_or_default();
    let window = shared.borrow().window.clone_strong();

    let shell = window.global::<ui::Shell>();
    shell.on_wake(handler!(|app| app.take_news()));
    shell.on_show(handler!(|app, screen| app.show(screen)));
    shell.on_set_up(handler!(|app, venue| app.set_up(venue)));
    shell.on_back(handler!(|app| app.back()));
    shell.on_answer(handler!(|app, answer| app.answer(answer)));
    shell.on_quit(handler!(|app| app.quit()));
    shell.on_forget_key(handler!(|app| app.attempt(App::forget_key)));
    let quit = handler!(|app| app.quit());
    window.window().on_close_requested(move || {
        quit();
        CloseRequestResponse::KeepWindowShown
    });
    window.global::<ui::Preferences>().on_edited(handler!(|app| app.take_preferences()));

    let home = window.global::<ui::HomeModel>();
    home.on_resume(handler!(|app, game| app.attempt(|app| app.resume(index(game)))));
    home.on_forget(handler!(|app, game| app.forget(index(game))));
    let host = window.global::<ui::HostModel>();
    host.on_open_lobby(handler!(|app| app.open_hosted_lobby()));
    host.on_stop(handler!(|app| app.confirm_if_hosting(App::stop_hosting)));
    let setup = window.global::<ui::SetupModel>();
    setup.on_submit(handler!(|app| app.attempt(App::submit_setup)));
    setup.on_use_standard_position(handler!(|app| app.start_fen = None));
    setup.on_challenge(handler!(|app, opponent| app.set_up_challenge(opponent)));
    let form = window.global::<ui::ConnectModel>();
    let logins = shared.borrow().embedded.profile.logins();
    form.on_describe(move |address| connecting::describe_address(&address, &logins));
    form.on_ask_admission(handler!(|app| app.ask_admission()));
    form.on_submit(handler!(|app, password, again| app.attempt(|app| app.submit_connect(&password, &again))));
    let lobby = window.global::<ui::LobbyModel>();
    lobby.on_filter_changed(handler!(|app| app.message = None));
    lobby.on_join(handler!(|app, room| app.enter_room(&room, true)));
    lobby.on_watch(handler!(|app, room| app.enter_room(&room, false)));
    lobby.on_decline(handler!(|app, room| app.decline_challenge(&room)));
    let seek = window.global::<ui::SeekModel>();
    seek.on_seek(handler!(|app, clock| app.seek(&clock)));
    seek.on_cancel(handler!(|app| app.cancel_seek()));

    let account = window.global::<ui::AccountModel>();
    account
        .on_register(handler!(|app, name, new, again| app.attempt(|app| app.register(&name, &new, &again))));
    account.on_change_password(handler!(|app, old, new, again| {
        app.attempt(|app| app.change_password(&old, &new, &again))
    }));
    account.on_log_out(handler!(|app| app.log_out()));
    account.on_revoke(handler!(|app, token| app.revoke_token(String::from(token).into())));
    account.on_show_chat(handler!(|app, player| app.show_chat(String::from(player).into())));
    let profile = window.global::<ui::ProfileModel>();
    profile.on_open(handler!(|app, player| app.open_profile(String::from(player).into())));
    window.global::<ui::LeadersModel>().on_show_more(handler!(|app| app.show_more_leaders()));
    let archive = window.global::<ui::ArchiveModel>();
    archive.on_games_of(handler!(|app, player| app.open_archive(Some(player))));
    archive.on_search(handler!(|app| app.attempt(App::search_archive)));
    archive.on_newer(handler!(|app| app.show_newer_games()));
    archive.on_older(handler!(|app| app.show_older_games()));
    archive.on_open(handler!(|app, room| app.open_archived_game(String::from(room).into())));
    archive.on_export_all(handler!(|app| app.export_found_games()));
    let manage = window.global::<ui::ManageModel>();
    manage.on_order(handler!(|app, order, subject, password| app.give_order(order, &subject, &password)));
    manage.on_part_changed(handler!(|app| app.clear_report()));

    let board = window.global::<ui::BoardModel>();
    board.on_stone_picture(stone::picture);
    board.on_pressed(handler!(|app, point| app.press(point)));
    board.on_released(handler!(|app, point, dragged| app.release(point, dragged)));
    board.on_cancelled(handler!(|app| app.let_go()));
    let game = window.global::<ui::GameModel>();
    game.on_act(handler!(|app, action| app.act(action)));
    game.on_show_ply(handler!(|app, ply| app.show_ply(index(ply))));
    game.on_type_move(handler!(|app, text| app.at_table(|table| table.type_move(&text))));
    game.on_say(handler!(|app, text| app.at_table(|table| table.say(&text))));
    game.on_hide_chat(handler!(|app, hidden| app.hide_opponent(hidden)));

    let editor = window.global::<ui::EditorModel>();
    let side = |black| if black { Side::Black } else { Side::Red };
    editor.on_fen_edited(handler!(|app, text| app.edit(|editor| editor.type_fen(&text))));
    editor.on_set_turn(handler!(|app, black| app.edit(|editor| editor.set_turn(side(black)))));
    editor.on_clear(handler!(|app| app.edit(|editor| *editor = Editor::kings_only())));
    editor.on_reset(handler!(|app| app.edit(|editor| *editor = Editor::new(Setup::start()))));
    editor.on_restore(handler!(|app| app.restore_diagram()));
    editor.on_apply(handler!(|app| app.attempt(App::use_position)));

    let open = window.global::<ui::OpenModel>();
    open.on_browse(handler!(|app| app.browse_to_open()));
    open.on_open(handler!(|app| app.attempt(App::open_typed_file)));
    open.on_paste(handler!(|app, text| app.open_pasted(String::from(text))));
    let save = window.global::<ui::SaveModel>();
    save.on_choose_format(handler!(|app, format| app.choose_format(format)));
    save.on_path_changed(handler!(|app| app.follow_extension()));
    save.on_browse(handler!(|app| app.browse_to_save()));
    save.on_save(handler!(|app| app.attempt(App::save_typed_file)));
    let replay = window.global::<ui::ReplayModel>();
    replay.on_pick(handler!(|app, game| app.pick_game(index(game))));
    replay.on_follow(handler!(|app, variation| app.step_replay(|replay| replay.follow(index(variation)))));
    replay.on_use_position(handler!(|app| app.attempt(App::use_position)));

    let advice = window.global::<ui::AdviceModel>();
    advice.on_hint(handler!(|app| app.ask_opinion(Purpose::Hint)));
    advice.on_toggle_analysis(handler!(|app| app.attempt(App::toggle_analysis)));
    let review = window.global::<ui::ReviewModel>();
    review.on_toggle(handler!(|app| app.attempt(App::toggle_review)));
    review.on_show_ply(handler!(|app, ply| app.step_replay(|replay| replay.show_reviewed_ply(index(ply)))));
    let engine = window.global::<ui::EngineModel>();
    engine.on_check(handler!(|app| app.attempt(App::check_engine)));
    engine.on_browse(handler!(|app| app.browse_for_engine()));
    engine.on_use_built_in(handler!(|app| app.use_engine(None)));

    let weak = Rc::downgrade(shared);
    let app = &mut *shared.borrow_mut();
    app.ticker.start(TimerMode::Repeated, TICK, move || {
        if let Some(shared) = weak.upgrade() {
            shared.borrow_mut().tick();
        }
    });
    app.render();
}
