//! `tfmod rename`: one name, changed in its module, in the modules that call it, and in their tests.

mod address;
mod family;
mod outputs;
mod refusals;
mod test_files;
mod uses;
mod variables;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub use address::{Address, Kind};
pub use test_files::TestFiles;

use crate::codemod::Codemod;
use crate::finding::{Finding, Fix, Remedy, Safety};
use crate::model::{Context, Module, NoSurroundings, Version};
use crate::prose::{count, excerpt, series};
use crate::rewrite::{body, layout, requirement};
use crate::syntax::{Block, File, parse_expression};
use crate::text::{Edit, Location, Problem};
use family::Family;
use uses::{Reference, Role, Uses, name_in};

/// The first Terraform that reads `moved`.
const MOVED_SINCE: Version = Version(1, 1, 0);

pub struct Rename {
    old: Address,
    new: Address,
    family: Family,
    /// Where callers hand on the whole value that holds a renamed output.
    escapes: Vec<String>,
}

impl Rename {
    /// The rename of something in `home`, or why it cannot be done.
    pub fn new(old: Address, new: Address, home: &Module, context: Context) -> Result<Self, Problem> {
        let (family, callers) = match old.kind {
            Kind::Local | Kind::Ephemeral(_) => Family::of(home, Context { surroundings: &NoSurroundings, ..context }),
            _ => Family::of(home, context),
        };
        let readers = callers.iter().filter(|_| old.kind == Kind::Output);
        let escapes = readers.flat_map(|caller| outputs::reads(caller, &home.dir, &old.name).escapes);
        let place = |escape: Location| {
            let path = pathdiff::diff_paths(&escape.file.path, &home.dir).unwrap_or_default();
            format!(
                "`{}` at {}:{}",
                excerpt(&escape.text()),
                path.display().to_string().replace('\\', "/"),
                escape.line()
            )
        };
        let escapes = escapes.map(place).collect::<BTreeSet<_>>().into_iter().collect();
        let rename = Self { old, new, family, escapes };
        refusals::check(&rename, home, &callers, context)?;
        Ok(rename)
    }

    /// The modules that the rename may change.
    pub fn dirs(&self) -> impl Iterator<Item = &PathBuf> {
        self.family.dirs()
    }

    fn finding(&self, location: Location, remedy: Remedy) -> Finding {
        Finding::new(self.old.to_string(), location, format!("becomes `{}`", self.new), remedy)
    }

    fn instruction(&self, places: usize) -> String {
        format!("write `{}` in {}", self.new.name, count(places, "place"))
    }

    /// Puts `names` in order, and gives the edit for each.
    fn edits(&self, names: &mut Vec<Location>) -> Vec<Edit> {
        names.sort_by(|a, b| (a.file.path.as_os_str(), a.span).cmp(&(b.file.path.as_os_str(), b.span)));
        names.dedup_by(|a, b| a.span == b.span && a.file.path == b.file.path);
        names.iter().map(|name| Edit::replace(&name.file, name.span, &self.new.name)).collect()
    }

    fn in_json(&self, name: Location) -> Finding {
        let advice = format!("tfmod does not edit JSON; write `{}` here by hand, then run this again", self.new.name);
        self.finding(name, Remedy::Manual(advice))
    }

    fn unparsed(&self, code: &Location) -> Finding {
        let reason = parse_expression(&code.file, code.span).err().map(|problem| format!(" ({})", problem.message));
        let advice = format!(
            "this expression mentions `{}` and cannot be parsed{}; repair it, then run this again",
            self.old.name,
            reason.unwrap_or_default()
        );
        self.finding(code.clone(), Remedy::Manual(advice))
    }

    fn shared_read(&self, name: Location) -> Finding {
        let advice = format!(
            "this may read `{}` from something else too; read it from each source by itself, then run this again",
            self.old.name
        );
        self.finding(name, Remedy::Manual(advice))
    }

    /// The old name in the module's expressions, and the uses that cannot be rewritten.
    fn references(&self, module: &Module) -> (Vec<Location>, Vec<Finding>) {
        let (name, is_home) = (&self.old.name, module.dir == self.family.home);
        if self.old.kind == Kind::Output {
            let reads = outputs::reads(module, &self.family.home, name);
            let unparsed = reads.unparsed.iter().map(|code| self.unparsed(code));
            return (
                reads.names,
                unparsed.chain(reads.shared.into_iter().map(|name| self.shared_read(name))).collect(),
            );
        }
        let can_refer =
            |block: &&Block| is_home || self.old.is_in_state() && matches!(block.kind(), "import" | "removed");
        let files = module.files_mentioning(name).filter(|file| crate::syntax::is_configuration(&file.source.path));
        let uses = Uses::of(files.flat_map(|file| file.body().blocks()).filter(can_refer), name);
        (self.names_in(&uses, &module.dir), uses.unparsed.iter().map(|code| self.unparsed(code)).collect())
    }

    fn safety_at_home(&self) -> Safety {
        if self.escapes.is_empty() {
            return Safety::Safe;
        }
        let (name, places) = (&self.old.name, count(self.escapes.len(), "place"));
        let cost =
            format!("the module's whole value is handed on in {places}; what reads `{name}` there must change too");
        Safety::Unsafe { cost }
    }

    /// The old name in references that are written in the module in `dir`, or in its tests.
    fn names_in(&self, uses: &Uses, dir: &Path) -> Vec<Location> {
        let name = |Reference { role, parts }: &Reference| {
            let name = match (role, &self.old.kind) {
                (Role::Moved | Role::Provider, _) => None,
                (Role::Value, _) if dir == self.family.home => name_in(parts, &self.old),
                (Role::Value, Kind::Output) => {
                    let (call, rest) = self.family.call(dir, parts).filter(|(call, _)| call.dir == self.family.home)?;
                    rest.get(usize::from(call.is_repeated)).filter(|part| part.name.as_ref() == Some(&self.old.name))
                }
                (Role::Value, _) => None,
                (Role::Object, _) => name_in(self.family.at_home(dir, parts)?, &self.old),
            };
            name.map(|name| name.location.clone())
        };
        uses.references.iter().filter_map(name).collect()
    }

    /// A `moved` block after each declaration. There are two where a `.tofu` file stands in for a `.tf` file.
    fn moves(&self, home: &Module, declarations: &[(Location, &Block)]) -> Vec<Edit> {
        if !self.old.is_in_state() || home.blocks("moved").any(|block| refusals::records(self, block)) {
            return Vec::new();
        }
        let is_primary = |block: &&Block| home.file(&block.file.path).is_some_and(|file| !file.is_override());
        let moved = |block: &Block| {
            let ends = format!("from = {}\nto   = {}", self.old, self.new);
            body::add_top_level(block, &layout::block("moved", &ends, layout::indent_unit(&block.file)))
        };
        declarations.iter().map(|(_, block)| *block).filter(is_primary).map(moved).collect()
    }

    fn version_floor(&self, module: &Module) -> Option<Finding> {
        let requirements = module.requirements();
        if !self.old.is_in_state() || requirements.terraform.allows_at_least(MOVED_SINCE) {
            return None;
        }
        let edits = requirement::raise(module, requirement::TERRAFORM, MOVED_SINCE, module.blocks("terraform").next()?);
        let cost = "everyone who runs this module must first upgrade Terraform".to_owned();
        let fix = Fix::new("raise `required_version` to 1.1", edits, Safety::Unsafe { cost });
        let message = "its `moved` block needs Terraform 1.1, which this rules out";
        let written = requirements.terraform_written.first()?.clone();
        Some(Finding::new(self.old.to_string(), written, message, Remedy::Fix(fix)))
    }

    /// What the user must see to, since it is out of sight.
    fn notes(&self, home: &Module) -> Vec<String> {
        let name = &self.old.name;
        let note = match self.old.kind {
            Kind::Variable => format!(
                "change `TF_VAR_{name}`, `-var`, workspace variables, Terragrunt inputs, variable files outside the \
                 module and callers in other repositories yourself"
            ),
            Kind::Output => format!(
                "change `terraform output {name}`, readers of remote state and callers in other repositories yourself"
            ),
            Kind::Module => "run `terraform init` before the next plan".to_owned(),
            _ => return Vec::new(),
        };
        let backends = Some(variables::backend_files(home, name));
        let backends = backends.filter(|files| self.old.kind == Kind::Variable && !files.is_empty());
        let backends = backends.map(|files| format!("left alone as backend settings: {}", series(files)));
        self.escapes.iter().map(|place| format!("handed on by {place}")).chain([note]).chain(backends).collect()
    }
}

impl Codemod for Rename {
    fn name(&self) -> &str {
        "rename"
    }

    fn summary(&self) -> &str {
        "Rename a resource, data source, module call, local, variable or output"
    }

    fn explanation(&self) -> String {
        format!("Renames `{}` to `{}`, with everything that refers to it.", self.old, self.new)
    }

    fn triggers(&self) -> Vec<String> {
        vec![self.old.name.clone(), "required_version".to_owned()]
    }

    fn edits_variable_files(&self) -> bool {
        self.old.kind == Kind::Variable
    }

    fn suits_legacy_syntax(&self) -> bool {
        true
    }

    fn find(&self, module: &Module, _: Context) -> Vec<Finding> {
        if !self.family.contains(&module.dir) {
            return Vec::new();
        }
        let (name, is_home) = (&self.old.name, module.dir == self.family.home);
        let declarations = if is_home { self.old.declarations(module) } else { Vec::new() };
        let (mut names, mut findings) = self.references(module);
        names.extend(declarations.iter().map(|(name, _)| name.clone()));
        names.extend(match self.old.kind {
            Kind::Variable if is_home => variables::settings(module, name),
            Kind::Variable => variables::arguments(module, &self.family.home, name),
            _ => Vec::new(),
        });

        findings.extend(self.version_floor(module));
        let is_in_json = |name: &mut Location| module.file(&name.file.path).is_some_and(File::is_json);
        findings.extend(names.extract_if(.., is_in_json).map(|name| self.in_json(name)));
        let (edits, moves) = (self.edits(&mut names), self.moves(module, &declarations));
        let Some(first) = names.first() else { return findings };
        let summary = self.instruction(edits.len()) + if moves.is_empty() { "" } else { ", and add a `moved` block" };
        let fix =
            Fix::new(summary, [edits, moves].concat(), if is_home { self.safety_at_home() } else { Safety::Safe });
        let finding = self.finding(declarations.first().map_or(first, |(name, _)| name).clone(), Remedy::Fix(fix));
        findings.push(Finding { notes: if is_home { self.notes(module) } else { Vec::new() }, ..finding });
        findings
    }
}
