# Gives each vehicle that can be sent for a route from the edge of the layout to where it is placed.
# The rules then only have to say when it comes.

def add_routes(_change = None):
    start = where("entry")
    for vehicle in tagged("arrives"):
        end = where(vehicle)
        way = end.x - start.x

        # The points are equal times apart, so that it slows as it comes.
        p.AddRouteAnimation(
            vehicle,
            start.x, 0, start.z,
            start.x + 0.55 * way, 0, start.z,
            start.x + 0.88 * way, 0, 0.4 * start.z + 0.6 * end.z,
            end.x, 0, end.z,
            5 if vehicle in tagged("oncoming") else 12, False, "arrive",
        )

add_routes()
on("loaded", add_routes)
