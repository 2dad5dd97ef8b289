"""A clean file of each kind, by name. The part of a name before any hyphen is its format."""

CLEAN = {
    "toml-graph": (
        'format = 1\nkind = "graph"\ndirected = true\nstart = "Zoé"\n'
        'edges = [["Zoé", "Bob"], ["Bob", "Ann"]]\n\n[vertices]\nAnn = [0, 1]\n\n'
        '[[pause]]\nevent = "dequeue"\nnode = "Bob"\nnote = "Look."\n'
    ),
    "toml-bubbles": 'kind = "bubbles"\nboard = """\naab\nab\nbEb\n"""\nshot = [1, 1]\n',
    "toml-city": 'kind = "city"\nmap = """\n..X\n.*.\n"""\nsignals = ["NORTH", "WEST"]\n',
    "toml-maze": 'kind = "maze"\nmap = """\nS.#\n..G\n"""\ndiagonal = true\n',
    "classic": "4\n1 2\n2 3\n4 1\n0 0\n1\n",
    "bubbles": "2 2 2 1\naa\na\n3 3 3 3\naaa\nEa\naab\n",
    "city": "4 5\n.....\n.X...\n...*X\nX.X..\n3\nNORTH\nWEST\nSOUTH\n",
    "edges-spaces": "Zoé Bob\nBob Ann\nAnn Zoé\nAnn Eve\n",
    "edges-numbers": "1 2\n1 3\n2 4\n3 4\n4 15\n",
    "edges-weights": "p q 2.5\nq r 7\nr s 1\n",
    "edges-commas": "New York,Köln\nKöln,Saint-Denis\nSaint-Denis,Oslo\n",
    "edges-tabs": "New York\tKöln\nKöln\tSaint-Denis\nSaint-Denis\tOslo\n",
    "edges-chinese": "学校,医院\n医院,公园\n公园,车站\n",
    "edges-arrows": "a -> b\nb -> c\nc -> a\n",
    "edges-dashes": "a -- b\nb -- c\n",
    "edges-hyphens": "a-b\nb-c\nc-d\n",
    "counted": "5 3\n1 2\n2 3\n3 4\n",
    "counted-lines": "5\n3\n0 1\n1 2\n2 3\n",
    "counted-ends": "4 3 2 4\n1 2\n2 3\n3 4\n",
    "counted-cases": "2\n4 2\n1 2\n1 3\n1\n3 1\n2 3\n2\n",
    "csv": "Source,Target,Type,Weight\nMüller,Schäfer,Directed,2\nSchäfer,Van Dam,Undirected,1\n",
    "csv-quoted": '"from";"to"\n"Lee, Ann";"Bob ""B"" Roy"\n"Bob ""B"" Roy";"Cy"\n',
    "adjacency-colons": "a: c b\nb: c\nc:\n",
    "adjacency-rows": "a;c;b\nb;c\nc;a;d;b\n",
    "adjacency-degrees": "4\n1 2 4 2\n2 1 4\n3 0\n4 1 3\n",
    "matrix": "0 1 0\n0 0 1\n1 0 0\n",
    "matrix-weights": "0,2,0,0\n2,0,5,0\n0,5,0,9\n0,0,9,0\n",
    "matrix-names": ",p,q,r\np,0,1,0\nq,1,0,1\nr,0,1,0\n",
    "literal-dict": "graph = {\n'A': ['C', 'B'],\n'B': ['C'],\n'C': [],\n}\n",
    "literal-pairs": "n = 4, edges = [[0,1],[1,2]], source = 0, destination = 2\n",
    "literal-grid": "grid = [[0,0,0],\n[1,1,0],\n[1,1,0]]\n",
    "json": (
        '{"directed": true,\n"nodes": [{"id": "Zoé"}, {"id": "b"}, {"id": "c"}],\n'
        '"links": [{"source": "Zoé", "target": "b"}]}\n'
    ),
    "dot": 'digraph G {\na -> b -> c;\nc -> {d "Zoé K"} [color=red];\n}\n',
    "graphml": (
        '<?xml version="1.0"?>\n<graphml>\n<key id="k" for="node" attr.name="label"/>\n'
        '<graph edgedefault="directed">\n<node id="a"><data key="k">Zoé</data></node>\n'
        '<node id="b"><data key="k">Bob</data></node>\n<edge source="a" target="b"/>\n</graph>\n</graphml>\n'
    ),
    "gml": (
        'graph [\ndirected 1\nnode [ id 1 label "Zoé" ]\nnode [ id 2 label "Bob" ]\n'
        "edge [ source 1 target 2 ]\n]\n"
    ),
    "pajek": '*Vertices 3\n1 "Zoé K" 0.1 0.2\n2 "Bob" 0.3 0.4\n3 "Cy" 0.5 0.6\n*Arcs\n1 2\n*Edges\n2 3\n',
    "dimacs": "c tiny\np edge 4 2\ne 1 2\ne 2 3\n",
    "mermaid": "graph TD\n  a[Zoé K] --> b(Bob)\n  b --- c{Cy}\n",
    "rooms": "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n",
    "maze-pacman": "%%%%%%\n%.  P%\n%%%%%%\n",
    "counted-alone": "5\n0 1\n1 2\n2 4\n",
    "maze": "#####\n#S..#\n#.#G#\n#####\n",
    "maze-spaces": "#######\n#A  # #\n# #  B#\n#######\n",
    "maze-ends": "3 4\n1 1\n3 4\n..#.\n#...\n##..\n",
    "maze-digits": "3 4\n0 0 0 0\n1 1 0 1\n1 1 0 0\n",
    "maze-movingai": "type octile\nheight 2\nwidth 4\nmap\n..T@\nG.S.\n",
}
