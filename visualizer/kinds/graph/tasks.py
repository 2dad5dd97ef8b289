"""The stories of the tasks that restart the search, told in a graph's own terms."""

from visualizer.model.puzzle import BIPARTITE, COMPONENTS
from visualizer.teaching.task_stories import BipartiteStory, ComponentsStory

from .rules import Graph
from .story import GraphStory


class GraphComponents(ComponentsStory[Graph], GraphStory):
    pass


class GraphBipartite(BipartiteStory[Graph], GraphStory):
    pass


STORIES = {COMPONENTS: GraphComponents, BIPARTITE: GraphBipartite}
