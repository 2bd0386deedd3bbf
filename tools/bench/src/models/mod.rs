//! From start to a 1280×720 picture of a model, beside f3d. It needs `GL_LABS_CORPUS`.

use std::f32::consts::TAU;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use end_to_end::{Desktop, command, root};

use crate::measure::{row, usage};

const RUNS: usize = 5;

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
        ("a heavily textured GLB", textured_glb(&corpus, folder.path())),
        ("a GLB of a million triangles", corpus.join(spheres)),
        ("an OBJ of a million triangles", torus_obj(folder.path())),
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

/// The corpus's two bottles with their PNGs of 2048², packed into one file.
fn textured_glb(corpus: &Path, folder: &Path) -> PathBuf {
    let source = corpus.join("SpecGlossVsMetalRough/glTF");
    let read = |name: &str| std::fs::read(source.join(name)).unwrap();
    let mut json: serde_json::Value =
        serde_json::from_slice(&read("SpecGlossVsMetalRough.gltf")).unwrap();
    let (mut buffer, mut starts) = (Vec::new(), Vec::new());
    let mut append = |owner: &mut serde_json::Value| {
        let uri = owner.as_object_mut().unwrap().remove("uri").unwrap();
        let (start, bytes) = (buffer.len(), read(uri.as_str().unwrap()));
        buffer.extend(&bytes);
        buffer.resize(buffer.len().next_multiple_of(4), 0);
        serde_json::json!({ "buffer": 0, "byteOffset": start, "byteLength": bytes.len() })
    };
    for owner in json["buffers"].as_array_mut().unwrap() {
        starts.push(append(owner)["byteOffset"].as_u64().unwrap());
    }
    let mut views = json["bufferViews"].as_array().unwrap().clone();
    for view in &mut views {
        let start = starts[view["buffer"].as_u64().unwrap() as usize];
        (view["byteOffset"], view["buffer"]) =
            ((start + view["byteOffset"].as_u64().unwrap_or(0)).into(), 0.into());
    }
    for image in json["images"].as_array_mut().unwrap() {
        views.push(append(image));
        (image["bufferView"], image["mimeType"]) = ((views.len() - 1).into(), "image/png".into());
    }
    json["bufferViews"] = views.into();
    json["buffers"] = serde_json::json!([{ "byteLength": buffer.len() }]);
    let path = folder.join("bottles.glb");
    std::fs::write(&path, formats::to_glb(&json, buffer)).unwrap();
    path
}

/// With positions, UVs and normals, as Blender writes them.
fn torus_obj(folder: &Path) -> PathBuf {
    const ROUND: usize = 1000;
    const THROUGH: usize = 500;
    let grid = || (0..ROUND).flat_map(|i| (0..THROUGH).map(move |j| (i, j)));
    let mut text = String::new();
    for (i, j) in grid() {
        let (u, v) = (i as f32 / ROUND as f32, j as f32 / THROUGH as f32);
        let ((su, cu), (sv, cv)) = ((u * TAU).sin_cos(), (v * TAU).sin_cos());
        writeln!(text, "v {:.6} {:.6} {sv:.6}", (3.0 + cv) * cu, (3.0 + cv) * su).unwrap();
        writeln!(text, "vt {u:.6} {v:.6}\nvn {:.4} {:.4} {sv:.4}", cv * cu, cv * su).unwrap();
    }
    for (i, j) in grid() {
        let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)]
            .map(|(di, dj)| (i + di) % ROUND * THROUGH + (j + dj) % THROUGH + 1)
            .map(|index| format!("{index}/{index}/{index}"));
        writeln!(text, "f {a} {b} {c}\nf {a} {c} {d}").unwrap();
    }
    let path = folder.join("torus.obj");
    std::fs::write(&path, text).unwrap();
    path
}
