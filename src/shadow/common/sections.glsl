// The section planes, three to a matrix. Those that are not in use are zero.
layout(std140) uniform Sections { mat3x4 planes[2]; } sections;
