"""The stories of the tasks that restart the search, told in a maze's own terms."""

from visualizer.model.puzzle import BIPARTITE, COMPONENTS
from visualizer.teaching.task_stories import BipartiteStory, ComponentsStory

from .rules import Maze
from .story import MazeStory


class MazeComponents(ComponentsStory[Maze], MazeStory):
    pass


class MazeBipartite(BipartiteStory[Maze], MazeStory):
    pass


STORIES = {COMPONENTS: MazeComponents, BIPARTITE: MazeBipartite}
