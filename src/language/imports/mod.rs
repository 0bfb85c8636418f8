//! `import` blocks for the resources that a step makes. Only a root module may hold one, so those of a child are
//! written in each root that calls it.

mod conversion;
mod given;
mod import;
mod lift;
mod outputs;

use std::collections::BTreeSet;
use std::path::Path;

pub use import::{Import, Key, Scope};

use super::sensitivity::is_sensitive;
use super::subject::{Change, Pass, Subject};
use crate::finding::Safety;
use crate::model::state::Route;
use crate::model::{Access, Context, Module, Reach, Resource};
use crate::prose::series;
use crate::rewrite::code::{Code, Piece};
use crate::rewrite::{layout, top_level};
use crate::text::{Edit, seen_from};
use lift::Lift;
use outputs::Outputs;

/// Where a root's imports for its children go.
const FILE: &str = "imports.tf";
/// Folders whose roots show or test a module, unless they have a sign of being deployed.
const SAMPLES: [&str; 5] = ["example", "examples", "test", "tests", "fixtures"];

/// `id`, with the region of an AWS resource that names its own. Without that, it is looked for in the provider's.
pub fn in_its_region(id: Code, resource: &Resource, region: Code) -> Code {
    let is_named = resource.attribute("region").is_some_and(|region| !Code::value_of(region).is_null());
    match is_named && resource.type_name().starts_with("aws_") {
        true => Code::template([Piece::Value(id), Piece::Text("@".to_owned()), Piece::Value(region)]),
        false => id,
    }
}

/// Adds `imports` to `change` wherever they can go, and gives the blocks that belong in the subject's own module.
///
/// Where one cannot be written, the plan creates the resource. That is a cost if `upsert`, and otherwise `Err` says why.
pub fn add(subject: &Subject, imports: &[Import], upsert: bool, change: &mut Change) -> Result<Vec<String>, String> {
    let Pass { module, context, .. } = *subject.pass;
    let is_secret = imports.iter().any(|import| is_sensitive(subject, &import.id));
    let mut own = Vec::new();
    let (mut obstacles, mut costs, mut importers, mut skipped) = (Vec::new(), Vec::new(), Vec::new(), None);
    if is_secret {
        let why = "its import id would be sensitive, which Terraform refuses".to_owned();
        if subject.pass.is_root() {
            return Err(why);
        }
        obstacles.push(why);
    } else if subject.pass.is_root() {
        let unit = layout::indent_unit(&subject.resource.block.file);
        let imports: Vec<_> = imports.iter().cloned().map(Import::settled).collect();
        own = imports.iter().map(|import| import.as_ref().map(|it| it.block(unit)).unwrap_or_default()).collect();
        change.terraform = change.terraform.max(imports.iter().flatten().map(Import::needs).max());
        importers.extend(imports.iter().any(Option::is_some).then_some(module));
    } else {
        let mut routes = Route::all_to(module, context.snapshot, Reach::Repository);
        routes.retain(|route| !route.calls.is_empty());
        let samples = routes.extract_if(.., |route| is_sample(context, route.modules[0]));
        skipped = about_samples(module, samples.map(|route| route.root()).collect());
        obstacles.extend(routes.is_empty().then(|| "no root in the repository deploys this module".to_owned()));
        let mut outputs = Outputs::new(context);
        for same_root in grouped(&routes) {
            let (root, mut lifted) = (same_root[0].modules[0], Vec::new());
            for route in same_root {
                let mut tried = outputs.clone();
                tried.states = route.states(context, &routes);
                match imports
                    .iter()
                    .map(|it| lifted_along(context, route, it, &mut tried))
                    .collect::<Result<Vec<_>, _>>()
                {
                    Ok(more) => {
                        lifted.extend(more.into_iter().flatten());
                        outputs = tried;
                    }
                    Err(why) => obstacles.push(format!("`{}` cannot import it, as {why}", shown(module, &root.dir))),
                }
                obstacles.extend(other_runner(context, route));
            }
            if let Some(needs) = lifted.iter().map(Import::needs).max() {
                change.edits.push(appended(context, root, &lifted));
                change.roots.push((root.dir.clone(), needs));
                importers.push(root);
            }
        }
        costs.extend(outputs.whole_read().map(|at| {
            format!("{} reads a module's whole value, which gains an output for the import", subject.place(&at))
        }));
        change.edits.extend(outputs.into_edits());
    }
    costs.extend(importers.iter().find_map(|root| broken_test(subject, root)));
    obstacles.dedup();
    match obstacles.join("; ") {
        none if none.is_empty() => {}
        why if upsert => costs.push(format!("{why}, so the plan creates what exists, which writes it again")),
        why => {
            let skipped = skipped.map(|note| format!("; {note}")).unwrap_or_default();
            return Err(format!("{why} (the id to import is {}){skipped}", imports[0].id.text()));
        }
    }
    change.safety = costs.into_iter().fold(change.safety.clone(), Safety::and_cost);
    change.notes.extend(skipped);
    change.notes.extend((!importers.is_empty()).then(|| {
        "delete the `import` block once it is applied everywhere: it fails where the resource does not exist yet"
            .to_owned()
    }));
    Ok(own)
}

fn shown(from: &Module, dir: &Path) -> String {
    Some(seen_from(&from.dir, dir)).filter(|path| !path.is_empty()).unwrap_or_else(|| ".".to_owned())
}

/// The routes of each root.
fn grouped<'r, 'a>(routes: &'r [Route<'a>]) -> Vec<Vec<&'r Route<'a>>> {
    let mut sorted: Vec<_> = routes.iter().collect();
    sorted.sort_by_key(|route| (route.root(), &route.calls));
    sorted.chunk_by(|a, b| a.root() == b.root()).map(<[_]>::to_vec).collect()
}

/// An import would break a root that is applied afresh each time.
fn is_sample(context: Context, root: &Module) -> bool {
    let (snapshot, mut folders) = (context.snapshot, root.dir.strip_prefix(context.repository).into_iter().flatten());
    // An encrypted state is a file that cannot be read as one.
    let is_deployed = || {
        root.has_own_state()
            || root.lock_file.is_some()
            || !snapshot.local_states(&root.dir).is_empty()
            || snapshot.source().read(&root.dir.join("terraform.tfstate")).is_ok()
            || !snapshot.launchers_of(&root.dir).is_empty()
    };
    folders.any(|folder| SAMPLES.iter().any(|name| folder == *name)) && !is_deployed()
}

fn about_samples(from: &Module, roots: BTreeSet<&Path>) -> Option<String> {
    let names: Vec<_> = roots.iter().map(|root| format!("`{}`", shown(from, root))).collect();
    (!names.is_empty()).then(|| {
        format!(
            "no import is written in {}: a root in such a folder with no backend, state or lock file is taken as a \
             sample; if one is deployed, run `terraform init` there before this fix",
            series(&names)
        )
    })
}

/// The cost of an import in `root`, if a test runs that. A test starts with no objects, and a mock cannot import at all.
fn broken_test(subject: &Subject, root: &Module) -> Option<String> {
    let tests = subject.pass.context.snapshot.tests_of(&root.dir);
    let (run, _) = tests.iter().flat_map(|test| &test.runs).find(|(_, dir)| dir.as_ref() == Some(&root.dir))?;
    Some(format!(
        "the test at {} fails until the `import` is deleted, as it has nothing to import",
        subject.place(&run.header())
    ))
}

/// Whoever else runs a module on the way, and gets no import.
fn other_runner(context: Context, route: &Route) -> Option<String> {
    let (snapshot, home) = (context.snapshot, route.modules.last()?);
    let is_run = |module: &&&Module| {
        module.has_own_state()
            || !snapshot.local_states(&module.dir).is_empty()
            || !snapshot.launchers_of(&module.dir).is_empty()
            || snapshot.possible_calls_to(&module.dir).len() > snapshot.calls_to(&module.dir, Reach::Repository).len()
    };
    let run = route.modules[1..].iter().find(is_run)?;
    Some(format!("`{}` may also be run in a way that gets no import", shown(home, &run.dir)))
}

/// `import` as the root of `route` says it, or `None` if that has no instance of it.
fn lifted_along(
    context: Context,
    route: &Route,
    import: &Import,
    outputs: &mut Outputs,
) -> Result<Option<Import>, String> {
    let root = route.modules[0];
    if !context.snapshot.is_root(root) {
        return Err("it is itself a module for others to call".to_owned());
    }
    if context.snapshot.source().access(&root.dir.join(FILE)) != Access::Selected {
        return Err("it is not among the files to edit".to_owned());
    }
    let mut import = import.clone();
    for (pair, name) in route.modules.windows(2).zip(&route.calls).rev() {
        let call = context.snapshot.certain_call(&pair[0].dir, &format!("module.{name}"));
        let call = call.filter(|_| pair.iter().all(|module| module.readings().is_none()));
        let call = call.ok_or_else(|| format!("what module.{name} loads depends on an input or on the program"))?;
        match (Lift { context, call: &call, callee: pair[1], import: &import }).lifted(outputs)?.settled() {
            Some(lifted) => import = lifted,
            None => return Ok(None),
        }
    }
    Ok(Some(import))
}

fn appended(context: Context, root: &Module, imports: &[Import]) -> Edit {
    let blocks: Vec<_> = imports.iter().map(|import| import.block("  ")).collect();
    top_level::append(root, &context.snapshot.text(&root.dir.join(FILE)), &blocks.join("\n\n"))
}
