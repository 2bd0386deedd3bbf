//! From OBJ's three indices for each corner to OpenGL's one.

/// In a [`Corner`], an index that the face leaves out; and the end of a chain.
pub const NONE: u32 = u32::MAX;

/// How far a chain is followed. The tip of a cone has an entry for every face, and only the
/// latest few can match.
pub const MAX_LINKS: usize = 32;

/// Indices from 0 into the lists of an [`ObjFile`](super::ObjFile).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    /// Of its position, and of its colour.
    pub position: u32,
    /// Of its texture coordinates. It is past their end if the face gives none.
    pub uv: u32,
    /// Of its normal.
    pub normal: u32,
}

/// Triangles that follow each other in the file, under one name and one material.
#[derive(Debug, Default)]
pub struct Group {
    /// What follows `o` or `g`.
    pub name: String,
    /// What follows `usemtl`, which is empty if there is none.
    pub material_name: String,
    /// The corners that differ, each of which makes a vertex.
    pub corners: Vec<Corner>,
    /// Three indices into `corners` for each triangle.
    pub indices: Vec<u32>,
}

/// Finds the corners that a group has already. Those at one position form a chain, which is
/// several times as quick as a hash table.
#[derive(Default)]
pub struct Welder {
    /// For each position, the latest corner there. It may be left over from an earlier group.
    latest: Vec<u32>,
    /// For each corner of the group, the one before it at the same position.
    earlier: Vec<u32>,
}

impl Welder {
    /// Gives `group` one more index, that of `corner`.
    pub fn add(&mut self, group: &mut Group, corner: Corner) {
        let position = corner.position as usize;
        if position >= self.latest.len() {
            self.latest.resize(position + 1, NONE);
        }
        let at_position = |at: u32| group.corners.get(at as usize).map(|other| other.position);
        let mut head = self.latest[position];
        if at_position(head) != Some(corner.position) {
            head = NONE;
        }
        let mut at = head;
        for _ in 0..MAX_LINKS {
            match group.corners.get(at as usize) {
                Some(&other) if other == corner => return group.indices.push(at),
                Some(_) => at = self.earlier[at as usize],
                None => break,
            }
        }
        self.earlier.truncate(group.corners.len());
        self.earlier.push(head);
        self.latest[position] = group.corners.len() as u32;
        group.indices.push(group.corners.len() as u32);
        group.corners.push(corner);
    }
}
