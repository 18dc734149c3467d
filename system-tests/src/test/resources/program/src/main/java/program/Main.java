package program;

import java.util.Arrays;
import org.juggle.Juggle;
import org.juggle.controller.JuggleException;
import org.juggle.services.math.AddService;
import org.juggle.services.math.MulService;

/** Calls two services, and any of earlier releases that it is told of, in hardware if there is a board. */
public final class Main {
    private Main() {}

    public static void main(String[] earlier) throws Exception {
        try (Juggle juggle = Juggle.start()) {
            String side = move(juggle, "add");
            System.out.println("add " + juggle.service(AddService.class).add(40, 2) + " " + side);
            side = move(juggle, "mul");
            System.out.println("mul " + juggle.service(MulService.class).mul(40, 2) + " " + side);
            for (String name : earlier) {
                Class<?> type = Class.forName(juggle.juggler().status(name).interfaceName());
                Object service = juggle.service(type);
                side = move(juggle, name);
                if (name.equals("oldstream")) {
                    Object results = type.getMethod("apply", int[].class).invoke(service, new int[] {1, 2});
                    side = Arrays.toString((int[]) results) + " " + side;
                }
                System.out.println(name + " " + side);
            }
        }
    }

    private static String move(Juggle juggle, String service) throws JuggleException {
        if (System.getenv("JUGGLE_BOARD") != null) {
            juggle.juggler().juggle(service);
        }
        return juggle.juggler().status(service).region().isPresent() ? "fpga" : "java";
    }
}
