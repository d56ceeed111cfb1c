// Which of a block's pixels must be marked: none if it needs no map, and its corners if it is flat.
const float MARKS_NONE = 0.0, MARKS_CORNERS = 0.4, MARKS_ALL = 1.0;
