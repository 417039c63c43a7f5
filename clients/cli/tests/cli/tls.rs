//! A service behind TLS, with a private authority.

use tempfile::TempDir;
use xiangqi_match::{Config, Server};

use crate::certificates::issue;
use crate::support::{PASSWORD, Running, xiangqi};

#[test]
fn the_authority_is_asked_for_once_and_mistakes_are_explained() {
    let (home, runtime) = (TempDir::new().unwrap(), tokio::runtime::Runtime::new().unwrap());
    let mut config = Config::new(home.path().join("s.db"));
    config.tls = Some(issue(home.path(), 2999).1);
    config.access.guests = false;
    let server = runtime.block_on(Server::start(config)).unwrap();
    let port = server.address().port();
    let start = |line: &str| {
        let mut command = xiangqi(&line.split(' ').collect::<Vec<_>>());
        // A system whose one root is of no help.
        command.env("SSL_CERT_FILE", issue(home.path().join("system").as_path(), 2999).0);
        command.env("XIANGQI_HOME", home.path()).current_dir(home.path());
        Running::start(command)
    };
    let run = |line: &str| start(line).finish();
    std::fs::create_dir(home.path().join("system")).unwrap();

    run(&format!("--server https://localhost:{port} login Ada")).fails(3, &["authority", "--ca FILE"]);
    run(&format!("--server localhost:{port} login Ada")).fails(3, &["Write https://"]);
    run(&format!("--server https://localhost:{port} --ca server.key login Ada"))
        .fails(1, &["no certificate"]);

    let register = format!("--server https://localhost:{port} --ca ca.pem register Ada --password-stdin");
    let registered = start(&register).typing(PASSWORD).finish();
    assert!(!registered.stderr.contains("warning"), "{registered:?}");
    registered.ok();
    assert!(run("whoami").ok().starts_with(&format!("Ada on https://localhost:{port}")));
    run(&format!("--server https://localhost:{port} --token-file s.db.host-token host sanctions")).ok();
    run("--ca system whoami").fails(3, &["authority"]);
    for command in ["whoami", "bench --games 1"] {
        run(&format!("--ca system/ca.pem {command}")).fails(3, &["trusted here", "ca.pem did not issue it"]);
    }
    run("bench --games 1").fails(1, &["lets guests in"]);
}
