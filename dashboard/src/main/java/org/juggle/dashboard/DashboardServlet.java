package org.juggle.dashboard;

import static jakarta.servlet.http.HttpServletResponse.SC_METHOD_NOT_ALLOWED;
import static jakarta.servlet.http.HttpServletResponse.SC_NOT_FOUND;
import static jakarta.servlet.http.HttpServletResponse.SC_UNAUTHORIZED;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonObject;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** Routes requests. Clients poll, so nothing is kept for one between its requests. */
final class DashboardServlet extends HttpServlet {
    private static final long serialVersionUID = 1L;
    private static final String API = "/api/";
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
                    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
            "X-Content-Type-Options", "nosniff",
            "Cross-Origin-Resource-Policy", "same-origin",
            "Cache-Control", "no-store");

    private final transient Guard guard;
    private final transient Api api;

    DashboardServlet(Guard guard, Api api) {
        this.guard = guard;
        this.api = api;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) {
        HEADERS.forEach(response::setHeader);
        if (request.getHeader("Authorization") != null) {
            // Jetty keeps a connection's headers, and takes a later one that differs only in case for the earlier.
            response.setHeader("Connection", "close");
        }
        try {
            try {
                guard.checkSite(request.getHeader("Host"), request.getHeader("Origin"), request.getLocalAddr());
                if (request.getPathInfo() == null && !request.getRequestURI().endsWith("/")) {
                    // The page's links are relative.
                    response.sendRedirect(request.getContextPath() + request.getServletPath() + "/");
                } else {
                    send(answer(request, response), response);
                }
            } catch (Refusal refusal) {
                response.setStatus(refusal.status());
                if (refusal.status() == SC_UNAUTHORIZED) {
                    response.setHeader("WWW-Authenticate", "Bearer");
                }
                send(Reply.error(refusal), response);
            }
        } catch (IOException e) {
            // The client has gone or fallen silent, so there is nobody to tell.
            response.setStatus(HttpServletResponse.SC_REQUEST_TIMEOUT);
        }
    }

    private Reply answer(HttpServletRequest request, HttpServletResponse response) throws Refusal, IOException {
        String path = requireNonNullElse(request.getPathInfo(), "/");
        // The page's own files hold no data, and it is the page that asks for the token.
        Optional<Reply> asset = Reply.asset(path.equals("/") ? "/index.html" : path);
        if (asset.isPresent()) {
            allowOnly("GET", request, response);
            return asset.get();
        }
        guard.checkToken(request.getHeader("Authorization"));
        if (path.equals("/metrics")) {
            allowOnly("GET", request, response);
            return Metrics.of(api.snapshot());
        }
        if (path.equals(API + "status")) {
            allowOnly("GET", request, response);
            return Reply.json(api.snapshot().toJson());
        }
        if (path.startsWith(API) && Api.isAction(path.substring(API.length()))) {
            allowOnly("POST", request, response);
            JsonObject outcome = api.perform(path.substring(API.length()), Arguments.read(request.getInputStream()));
            return Reply.json(api.snapshot().toJson(), outcome);
        }
        throw new Refusal(SC_NOT_FOUND, "there is no such page; try /, /metrics or /api/status");
    }

    private static void allowOnly(String method, HttpServletRequest request, HttpServletResponse response)
            throws Refusal {
        if (!method.equals(request.getMethod().equals("HEAD") ? "GET" : request.getMethod())) {
            response.setHeader("Allow", method.equals("GET") ? "GET, HEAD" : method);
            throw new Refusal(SC_METHOD_NOT_ALLOWED, "this address takes only " + method);
        }
    }

    private static void send(Reply reply, HttpServletResponse response) throws IOException {
        response.setContentType(reply.type());
        response.setContentLength(reply.content().length);
        response.getOutputStream().write(reply.content());
    }
}
