#version 330 core

#include "place.glsl"

layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec2 vertexTexCoord;
layout(location = 2) in vec3 vertexNormal; // 0, except on the wall at the map's edge.

uniform vec2 surveySize;
uniform vec2 mapShape; // The map's two sides, over the longer one.

out vec2 interpMapCoord;
out vec2 interpTileCoord;
out float interpHeight;
out float interpWallLight; // 0 where there is no wall.

void main() {
    placeVertex(vertexPosition);
    // A picture's v runs from south to north, and a sample lies at the middle of its texel.
    vec2 onPicture = vec2(vertexTexCoord.x, 1.0 - vertexTexCoord.y);
    interpMapCoord = (onPicture * (surveySize - 1.0) + 0.5) / surveySize;
    // Tiles stay square on a map that is not.
    interpTileCoord = vertexTexCoord * mapShape;
    interpHeight = vertexPosition.y;
    interpWallLight = dot(vertexNormal, 0.7 * vertexNormal + 0.3 * toSun);
}
