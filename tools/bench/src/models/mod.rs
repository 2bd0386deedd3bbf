//! Loading, showing and converting models and textures.

mod inputs;

use std::path::Path;
use std::process::Command;

use end_to_end::{Desktop, command, root};

use crate::measure::{row, usage};

const RUNS: usize = 5;

/// Writes a file that has so many of something.
type Generator = fn(&Path, usize);

/// From start to a 1280×720 picture, beside f3d. It needs `GL_LABS_CORPUS`.
pub fn beside_f3d(labs: &[String]) {
    let corpus =
        std::env::var_os("GL_LABS_CORPUS").filter(|_| labs.iter().any(|it| it == "models"));
    let Some(corpus) = corpus.map(|folder| root().join(folder).join("gltf")) else {
        return println!("left out: it is for the models lab, and needs GL_LABS_CORPUS");
    };
    let (folder, desktop) = (tempfile::tempdir().unwrap(), Desktop::new([1280, 720]));
    let picture = folder.path().join("picture.png");
    let spheres = "MetalRoughSpheresNoTextures/glTF-Binary/MetalRoughSpheresNoTextures.glb";
    let models = [
        ("a small GLB", corpus.join("BoxTextured/glTF-Binary/BoxTextured.glb")),
        ("a heavily textured GLB", inputs::textured_glb(&corpus, folder.path())),
        ("a GLB of a million triangles", corpus.join(spheres)),
        ("an OBJ of a million triangles", inputs::torus_obj(folder.path())),
    ];
    for (what, model) in models {
        let mut ours = command("solution-models");
        ours.arg("--model").arg(&model).arg("screenshot").arg(&picture).arg("--size=1280x720");
        let mut theirs = Command::new("f3d");
        theirs.arg(&model).args(["--dry-run", "--resolution=1280,720"]);
        theirs.arg(format!("--output={}", picture.display())).env("DISPLAY", desktop.display());

        let [ours, theirs] = [ours, theirs].map(|command| usage(RUNS, &command, 0));
        for (who, used) in [("ours", ours), ("f3d", theirs)] {
            row(&format!("{what}, {who}: CPU"), used.cpu_seconds, "s");
            row(&format!("{what}, {who}: memory"), used.peak_mib, "MiB");
        }
        row(
            &format!("{what}: our share of f3d's CPU"),
            100.0 * ours.cpu_seconds / theirs.cpu_seconds,
            "%",
        );
    }
}

/// `info`, `screenshot` and `convert`, each on a usual input and on one at least ten times as large.
pub fn commands(labs: &[String]) {
    if !labs.iter().any(|lab| lab == "models") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let measure = |what: &str, runs, words: &[&str]| {
        let used = usage(runs, command("solution-models").current_dir(folder).args(words), 0);
        row(&format!("{what}: CPU"), used.cpu_seconds, "s");
        row(&format!("{what}: memory"), used.peak_mib, "MiB");
    };

    let house = root().join("models/house/house.gltf");
    measure("info, the house", RUNS, &["info", house.to_str().unwrap()]);
    let models: [(&str, usize, &str, Generator); 4] = [
        ("triangles in a GLB", 1_000_000, "hills.glb", inputs::hills_glb),
        ("triangles in an OBJ", 1_000_000, "hills.obj", inputs::hills_obj),
        ("groups in an OBJ", 20_000, "groups.obj", inputs::groups_obj),
        ("nodes and materials in a GLB", 2_000, "crowd.glb", inputs::crowd_glb),
    ];
    for (what, usual, name, write) in models {
        for (count, runs) in [(usual, 3), (10 * usual, 1)] {
            write(&folder.join(name), count);
            measure(&format!("info, {count} {what}"), runs, &["info", name]);
            let words = ["--model", name, "screenshot", "picture.png", "--size=1280x720"];
            measure(&format!("screenshot, {count} {what}"), runs, &words);
            if name.ends_with(".glb") {
                measure(&format!("convert, {count} {what}"), runs, &["convert", name, "new.glb"]);
            }
        }
    }
    // The encoders take about 5 µs a texel, which would be minutes for the largest picture.
    let all = ["rgba8", "uastc", "etc1s"];
    for (side, formats) in [(256, &all[..]), (1024, &all[..]), (4096, &all[..1])] {
        inputs::photograph_png(&folder.join("photograph.png"), side);
        for format in formats {
            let words = ["convert", "photograph.png", "new.ktx2", "--format", format];
            measure(&format!("convert, {side}x{side} to {format}"), 1, &words);
            measure(&format!("info, {side}x{side} as {format}"), 1, &["info", "new.ktx2"]);
        }
    }
}
