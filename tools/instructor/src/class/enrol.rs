//! Matching submissions to the rows of the roster.

use std::collections::BTreeMap;

use super::{Student, spellings, words};
use crate::intake::{Note, Submission};

/// Of two submissions that claim one row, the surer gets it.
#[derive(PartialEq, PartialOrd)]
enum Sureness {
    Likely,
    ExactName,
    NameAndId,
}

/// Finds students by any of their names and ids.
pub struct Index {
    names: Vec<String>,
    by_name: BTreeMap<String, Vec<usize>>,
    by_id: BTreeMap<String, Vec<usize>>,
}

impl Index {
    pub fn of(students: &[Student]) -> Self {
        let names = students.iter().map(|student| student.name.to_lowercase()).collect();
        let mut index = Self { names, by_name: BTreeMap::new(), by_id: BTreeMap::new() };
        let add = |map: &mut BTreeMap<String, Vec<usize>>, key: &str, at| {
            let list = map.entry(key.into()).or_default();
            if !key.is_empty() && list.last() != Some(&at) {
                list.push(at);
            }
        };
        for (at, student) in students.iter().enumerate() {
            let as_handed_in = student.submission.iter().map(|submission| &submission.name);
            let names = as_handed_in.chain(&student.shared_name).chain([&student.name]);
            for key in names.flat_map(|name| spellings(name)) {
                add(&mut index.by_name, &key, at);
            }
            for id in student.ids.iter().map(|(_, id)| id.to_lowercase()) {
                // An address begins with a login, and Moodle's `Participant 12` ends with a number.
                let parts = [id.split('@').next(), id.rsplit([' ', '\u{a0}']).next(), Some(&id)];
                parts.into_iter().flatten().for_each(|key| add(&mut index.by_id, key, at));
            }
        }
        index
    }

    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(&words(name).concat()).map_or(&[], Vec::as_slice)
    }

    pub fn with_id(&self, id: &str) -> &[usize] {
        self.by_id.get(&id.to_lowercase()).map_or(&[], Vec::as_slice)
    }

    /// The rows that a submission could belong to, and how sure that is.
    fn rows_for(&self, submission: &Submission) -> (Vec<usize>, Sureness) {
        let named = self.named(&submission.name);
        let numbered = self.with_id(submission.id.as_ref().unwrap_or(&submission.name));
        let both: Vec<_> = named.iter().filter(|row| numbered.contains(row)).copied().collect();
        match (both.is_empty(), named.is_empty()) {
            (false, _) => (both, Sureness::NameAndId),
            // Wei Li and Li Wei may be two people, and so may two names that only sound alike.
            (true, false) => {
                let name = submission.name.to_lowercase();
                let exact =
                    Vec::from_iter(named.iter().copied().filter(|&row| self.names[row] == name));
                if exact.is_empty() {
                    (named.into(), Sureness::Likely)
                } else {
                    (exact, Sureness::ExactName)
                }
            }
            (true, true) => (numbered.into(), Sureness::Likely),
        }
    }
}

/// Everyone on the `roster` and everyone who handed in, each once, in the order of their names.
pub fn enrol(roster: Option<Vec<Student>>, submissions: Vec<Submission>) -> Vec<Student> {
    let has_roster = roster.is_some();
    let mut students = roster.unwrap_or_default();
    let index = Index::of(&students);
    let claims: Vec<_> = submissions.iter().map(|submission| index.rows_for(submission)).collect();

    for (submission, (rows, sureness)) in submissions.into_iter().zip(&claims) {
        let rivals =
            claims.iter().filter(|(others, sure)| others == rows && sure >= sureness).count();
        if let ([row], 1) = (&rows[..], rivals) {
            let student = &mut students[*row];
            if submission.id.is_some() && !index.named(&submission.name).contains(row) {
                student.notes.push(matched_by_id(&student.name, &submission.name));
            }
            student.submission = Some(submission);
            continue;
        }
        let notes = has_roster.then(|| match rows.first() {
            None => Note::urgent("Not on the roster."),
            Some(&row) => Note::urgent(format!(
                "The name does not settle whether this is the roster's {}.",
                students[row].name
            )),
        });
        let ids = submission.id.iter().map(|id| ("id".to_owned(), id.clone())).collect();
        let name = submission.name.clone();
        students.push(Student {
            name,
            ids,
            submission: Some(submission),
            notes: notes.into_iter().collect(),
            ..Student::default()
        });
    }
    students.sort_by_cached_key(|student| (words(&student.name), student.ids.clone()));
    tell_namesakes_apart(&mut students);
    students
}

/// The roster's ids may be another system's, so that two are the same only by chance.
fn matched_by_id(on_roster: &str, handed_in: &str) -> Note {
    let letters = words(handed_in).concat();
    let is_alike = words(on_roster).iter().any(|word| word.len() > 2 && letters.contains(word));
    Note { text: format!("Handed in as {handed_in}, and matched by id."), is_urgent: !is_alike }
}

fn tell_namesakes_apart(students: &mut [Student]) {
    let mut namesakes = BTreeMap::<_, Vec<_>>::new();
    for student in students {
        namesakes.entry(student.name.clone()).or_default().push(student);
    }
    for group in namesakes.into_values().filter(|group| group.len() > 1) {
        let mut used = Vec::new();
        for (number, student) in (1..).zip(group) {
            let id = student
                .ids
                .iter()
                .map(|(_, id)| id)
                .find(|id| !id.is_empty() && !used.contains(*id));
            used.push(id.cloned().unwrap_or(format!("#{number}")));
            let name = format!("{} ({})", student.name, used[number - 1]);
            student.shared_name = Some(std::mem::replace(&mut student.name, name));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each of the two lists has `name#id`.
    fn enrolled(roster: &[&str], submissions: &[&str]) -> Vec<Student> {
        let student = |row: &&str| {
            let (name, id) = row.split_once('#').unwrap();
            Student { name: name.into(), ids: vec![("id".into(), id.into())], ..Student::default() }
        };
        let submission = |label: &&str| {
            let (mut submission, mut parts) =
                (Submission::default(), label.split('#').map(String::from));
            (submission.name, submission.id) = (parts.next().unwrap(), parts.next());
            submission
        };
        enrol(
            Some(roster.iter().map(student).collect()),
            submissions.iter().map(submission).collect(),
        )
    }

    /// Each student, and the name on the submission that they were given.
    fn matched(roster: &[&str], submissions: &[&str]) -> Vec<String> {
        let pair =
            |one: Student| format!("{}={}", one.name, one.submission.unwrap_or_default().name);
        enrolled(roster, submissions).into_iter().map(pair).collect()
    }

    #[test]
    fn an_id_alone_is_marked_for_a_look() {
        let is_urgent = |label| enrolled(&["Ada King#1"], &[label])[0].notes[0].is_urgent;
        assert_eq!(["lovelaceada#1", "Bob#1"].map(is_urgent), [false, true]);
    }

    #[test]
    fn a_shared_name_also_means_the_one_who_handed_in_nothing() {
        let students = enrolled(&["Li Wei#1", "Li Wei#2"], &["Li Wei#2"]);
        assert_eq!(Index::of(&students).named("Li Wei"), [0, 1]);
    }

    #[test]
    fn nobody_gets_the_work_of_another() {
        assert_eq!(matched(&["Li Wei#1", "Wei Li#2"], &["Wei Li"]), ["Li Wei=", "Wei Li=Wei Li"]);
        assert_eq!(matched(&["张伟#1", "章伟#2"], &["章伟"]), ["张伟=", "章伟=章伟"]);
        assert_eq!(matched(&["Ada#1", "Bob#2"], &["Ada#2"]), ["Ada=Ada", "Bob="]);
        assert_eq!(matched(&["Ada#al@example.org"], &["al"]), ["Ada=al"]);
        assert_eq!(matched(&["Ada#1", "Ada#2"], &["ada"]), ["ada=ada", "Ada (1)=", "Ada (2)="]);
        assert_eq!(matched(&["Ada#1"], &["Ada#1", "Ada#2"]), ["Ada (1)=Ada", "Ada (2)=Ada"]);
    }
}
