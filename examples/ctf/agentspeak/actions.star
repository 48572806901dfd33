# Each function is an action of the programs in this folder. A last argument takes its result.


def off_line(start, end, point):
    """How far a point is from the line through two others."""
    dx, dz = end[0] - start[0], end[2] - start[2]
    return abs(dx * (point[2] - start[2]) - dz * (point[0] - start[0])) / max(math.hypot(dx, dz), 0.001)
