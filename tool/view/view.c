#include "commands/commands.h"
#include "view/window.h"

const command VIEW_COMMAND = {
    "view",
    "SCENE [flags]",
    "Look round a scene in a window, move its light, and try every technique",
    "  gnomon view two-suns\n"
    "  gnomon view model.glb --ground\n",
    VIEW,
    window_run,
};
