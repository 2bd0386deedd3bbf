//! The students' edition: it stands alone, and holds no answer.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use end_to_end::{Answer, binary, command, labs, root, run};
use harness::project::{Project, ROOT_VARIABLE};

use crate::{FULL, LAB, answer_lines, assert_holds, squeezed};

/// An empty folder beside `target/`'s files, so that those can be linked into it.
pub fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::remove_dir_all(&folder).ok();
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Lends `project` the libraries that are built already. Its own crates are still built afresh,
/// since their files are newer.
pub fn lend_libraries(project: &Path) {
    let script = r#"mkdir -p "$1/deps" && cp -a .fingerprint build "$1" &&
        ln deps/*.rlib deps/*.rmeta deps/*.so "$1/deps""#;
    let built = binary("instructor").with_file_name("");
    // Holding Cargo's lock keeps another test from building meanwhile.
    let mut lend = Command::new("flock");
    lend.args([".cargo-lock", "sh", "-c", script, "sh"]).arg(project.join("target/debug"));
    run(lend.current_dir(built)).expect(0);
    // Cargo also reads the same file in the repository round it. With each flag given twice, it
    // would build every library again.
    let config = project.join(".cargo/config.toml");
    assert!(fs::read_to_string(&config).unwrap().contains("rustflags"));
    fs::write(config, "").unwrap();
}

/// Has `command` and the Cargo that it calls keep to the project that they run in.
pub fn on_its_own(command: &mut Command) -> &mut Command {
    command.env_remove("CARGO_TARGET_DIR").env_remove(ROOT_VARIABLE).env("CARGO_INCREMENTAL", "0")
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
fn it_builds_runs_and_checks_on_its_own() {
    let out = empty_folder("handout");
    run(command("instructor").arg("handout").arg(&out).args(["--labs", LAB])).expect(0);
    lend_libraries(&out);
    let cargo = |arguments: &str| {
        run(on_its_own(&mut harness::build::cargo(&out)).args(arguments.split(' ')))
    };

    let built = cargo("build --locked").expect(0);
    assert!(!built.stderr.contains("warning"), "{}", built.stderr);
    assert_eq!(Project { root: out.clone() }.lab_names().unwrap(), [LAB]);
    cargo("run --bin lab-normal-mapping -- screenshot shot.png").expect(0);
    assert_eq!(cargo("run --bin lab-normal-mapping -- check --json").expect(1).json()["score"], 0);

    for (path, text) in Answer::solution(&Project::built_from().lab(LAB).unwrap()).0 {
        fs::write(out.join(path), text).unwrap();
    }
    let workflow = fs::read_to_string(out.join(".github/workflows/check.yml")).unwrap();
    let check = workflow.lines().find_map(|line| line.trim().strip_prefix("run: cargo ")).unwrap();
    cargo(check).expect(0).says(&format!("{FULL} of {FULL} points"));
    assert_holds(
        fs::read_to_string(out.join("README.md")).unwrap(),
        "cargo run --bin lab-normal-mapping",
    );
    fs::remove_dir_all(out).unwrap();
}

#[test]
fn its_pages_link_to_nothing_that_it_lacks() {
    let out = tempfile::tempdir().unwrap();
    run(command("instructor").arg("handout").arg(out.path()).args(["--labs", LAB])).expect(0);
    let mut links = 0;
    for page in
        files_under(out.path()).iter().filter(|file| file.extension() == Some("md".as_ref()))
    {
        let text = fs::read_to_string(page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains(':')) {
            assert!(page.with_file_name(target).exists(), "{}: {target}", page.display());
            links += 1;
        }
    }
    assert!(links > 10, "{links}");
}

#[test]
fn it_holds_no_line_of_a_solution_but_those_that_the_docs_list() {
    let out = tempfile::tempdir().unwrap();
    run(command("instructor").arg("handout").arg(out.path())).expect(0);
    assert!(!out.path().join("solutions").exists() && !out.path().join("tools").exists());
    let docs = fs::read_to_string(root().join("docs/writing-a-lab.md")).unwrap();
    let listed = docs.split_once("## Overlaps").unwrap().1;
    let answers: Vec<_> = labs().iter().map(|lab| (lab.name.clone(), answer_lines(lab))).collect();
    assert!(answers.iter().all(|(_, lines)| !lines.is_empty()));

    let mut leaks = BTreeSet::new();
    for file in files_under(out.path()) {
        let Ok(text) = fs::read_to_string(&file).map(|text| squeezed(&text)) else { continue };
        let path = file.strip_prefix(&out).unwrap().display().to_string();
        for (lab, lines) in &answers {
            let is_listed = |row: &str| {
                row.starts_with(&format!("| {lab} ")) && row.contains(&format!("`{path}`"))
            };
            let held =
                lines.iter().filter(|line| text.contains(*line) && !listed.lines().any(is_listed));
            leaks.extend(held.map(|line| format!("{lab}: {path}: {line}")));
        }
    }
    assert!(leaks.is_empty(), "{leaks:#?}");
}
