//! One resource that an `extract` makes: how many there are of it, its text and its import.

use super::iterator::Rebinding;
use crate::language::emit::{Bindings, Term};
use crate::language::imports::{self, Import, Key, Scope};
use crate::language::sensitivity::is_sensitive;
use crate::language::step::NewResource;
use crate::language::subject::Subject;
use crate::model::Resource;
use crate::rewrite::code::Code;
use crate::rewrite::layout;
use crate::rewrite::repetition::Repetition;

pub struct Part<'a> {
    pub target: &'a NewResource,
    pub name: String,
    /// Its instances are those of this for which `condition` holds.
    pub repetition: Repetition,
    pub condition: Option<Code>,
    /// Takes the source's `each` and `count` into this resource's terms.
    pub rebinding: Rebinding,
    /// The comment lines above it.
    pub heading: String,
    pub arguments: Vec<String>,
    pub blocks: Vec<String>,
}

impl<'a> Part<'a> {
    /// With the source's name, and an instance for each of the source's where `condition` holds.
    pub fn like_source(subject: &Subject, target: &'a NewResource, condition: Option<Code>) -> Self {
        // Terraform refuses a sensitive `for_each`, in a resource and in an `import`.
        let unmarked = |code: Code| if is_sensitive(subject, &code) { code.unmarked() } else { code };
        let condition = condition.map(unmarked);
        let repetition = match Repetition::of(subject.resource) {
            Repetition::Count(count) => Repetition::Count(unmarked(count)),
            other => other,
        };
        let (name, (rebinding, heading, arguments, blocks)) = (subject.resource.name().to_owned(), Default::default());
        Self { target, name, repetition, condition, rebinding, heading, arguments, blocks }
    }

    pub fn address(&self) -> String {
        format!("{}.{}", self.target.type_name, self.name)
    }

    /// As it is written in the resource.
    pub fn own_repetition(&self) -> Result<Repetition, String> {
        let own = match &self.condition {
            Some(condition) => self.repetition.clone().only_where(condition.clone()),
            None => Some(self.repetition.clone()),
        };
        own.ok_or_else(|| "whether it is set depends on `each` as a whole".to_owned())
    }

    fn rebound(&self, code: Code) -> Result<Code, String> {
        self.rebinding.applied(code).ok_or_else(|| "it reads `each` or `count` as a whole".to_owned())
    }

    /// Each argument that ties it to the source, in the source's terms.
    pub fn links(&self, subject: &Subject) -> Result<Vec<(&'a str, Code)>, String> {
        let bindings = Bindings::new(subject).with("source", Term::Code(source(subject)));
        let links = self.target.link.iter().map(|(name, code)| Some((name.as_str(), bindings.value(code)?)));
        let links: Vec<_> = links.collect::<Option<_>>().ok_or("its link would come from a block")?;
        Ok(links.into_iter().filter(|(_, value)| !value.is_null()).collect())
    }

    /// The resource before any inner step reshapes it.
    pub fn draft(&self, subject: &Subject, after: &[String]) -> Result<String, String> {
        let (resource, repetition) = (subject.resource, self.own_repetition()?);
        let unit = layout::indent_unit(&resource.block.file);
        let copied = |name| resource.attribute(name).map(|attribute| (name, Code::value_of(attribute)));
        let line = |(name, value)| Ok::<_, String>(format!("{name} = {}", self.rebound(value)?.text()));
        let meta = repetition.argument().map(Ok).into_iter().chain(copied("provider").map(line));
        let arguments = self.links(subject)?.into_iter().chain(copied("region")).map(line);
        let arguments = arguments.chain(self.arguments.iter().cloned().map(Ok));
        let lines = [meta.collect::<Result<Vec<_>, _>>()?, arguments.collect::<Result<_, _>>()?];
        let depends_on = (!after.is_empty()).then(|| format!("depends_on = [{}]", after.join(", ")));
        let blocks = self.blocks.iter().cloned().chain(depends_on).chain(repetition.lifecycle(unit));
        let groups = lines.iter().map(|lines| lines.join("\n")).chain(blocks).filter(|group| !group.is_empty());
        let header = format!("resource \"{}\" \"{}\"", self.target.type_name, self.name);
        Ok(layout::block(&header, &groups.collect::<Vec<_>>().join("\n\n").replace("\r\n", "\n"), unit))
    }

    /// `made` is the resource as it is written in the end.
    pub fn import(&self, subject: &Subject, made: &Resource) -> Result<Import, String> {
        let source = self.rebound(source(subject))?;
        let bindings = Bindings::new(subject).with("self", Term::Definition(made));
        let id = bindings.with("source", Term::Code(source.clone())).value(&self.target.import);
        let id = id.ok_or("its import id would come from a block")?;
        let id = imports::in_its_region(id, made, source.attribute("region"));
        let key = match (&self.repetition, &self.condition) {
            (Repetition::One, Some(_)) => Some(Key::Index(Code::number(0))),
            (repetition, _) => Key::of(repetition),
        };
        let conditions = self.condition.iter().cloned().map(Scope::If);
        let import = conditions.fold(Import::new(&self.address(), key, id), Import::inside);
        import
            .for_every(&self.repetition, "")
            .ok_or_else(|| "its import id uses `each` or `count` as a whole".to_owned())
    }
}

/// The current instance of the subject.
fn source(subject: &Subject) -> Code {
    Repetition::of(subject.resource).instance(&subject.address)
}
