// A mask is answered in passes, each of which skips the pixels that earlier ones have done.
#pragma once

#include "gl/program.h"
#include "shadow/technique.h"

// Marks none of the job's pixels as done.
bool gn_begin_answers(const job *job);

// Runs a program over the job's mask, at the pixels of its panes that are not done.
bool gn_answer(const job *job, const program_source *program, unsigned options);

// Between these, draws go to the blocks that a map may answer as a whole. The second answers their
// pixels, and those of the blocks that need no map.
bool gn_begin_blocks(const job *job);
bool gn_end_blocks(const job *job);

// Counts the surfaces that are not done, into an occlusion query.
bool gn_count_unanswered(const job *job, GLuint *query);
